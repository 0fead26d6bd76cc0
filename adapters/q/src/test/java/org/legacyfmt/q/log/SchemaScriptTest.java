package org.legacyfmt.q.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaScriptTest {
    private static final String PLAIN = "t:([]time:`timespan$();sym:`symbol$();n:`long$();note:())";
    private static final List<String> COLUMNS = List.of("time timespan", "sym symbol", "n long", "note mixed");

    @ParameterizedTest
    @ValueSource(
            strings = {
                PLAIN,
                "t : ( [] time : `s#`timespan$() ; sym: `g#`$(); n: \"J\"$(); note: \"\" ) ;",
                "t:([time:16h$();sym:0#`]n:0#0N;note:())",
                "t::([]time:0#0Nn;sym:`sym$();n:0#0j;note:.z.s[`a;\";)\"])",
                "`t set ([]time:`timespan$();sym:`symbol$();n:`long$();note:())",
                "t:update `g#sym from ([]time:`timespan$();sym:`symbol$();n:`long$();note:())",
                "t:flip `time`sym`n`note!\"nsj*\"$\\:()",
                "t:flip (`time`sym`n`note)!(`timespan$();`symbol$();`long$();())",
                "t:flip[`time`sym`n`note!`timespan`symbol`long`any$\\:()]",
                "t:([] / a comment; with ) in it\n  time:`timespan$(); // more\n/ old:`int$();\n\n\tsym:`$();\n n:`long$();note:())",
                "t:([]\ntime:`timespan$();\nsym:`$();\nn:`long$();\nnote:()\n)",
                "\uFEFF" + PLAIN + " \r\n",
                "/ title\r  x:1\r  " + PLAIN + "\r",
                "s:\"a / \\\" (\"; " + PLAIN + "; x:1",
                "t:([]old:`int$())\n" + PLAIN,
                "broken:([]a:`int$(\n" + PLAIN,
                PLAIN + "\n/t:([]old:`int$())\n/\nt:([]old:`int$())\n\\\nf:{\n t:([]local:`int$())}",
                PLAIN + "\n\\\nt:([]old:`int$())"
            })
    void aDefinitionReadsAlikeHoweverItIsTyped(String script) {
        assertThat(parse(script)).isEqualTo(Map.of("t", COLUMNS));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t:`sym xcols t",
                "t:([]a:`int$()),'u",
                "t:([]a;b)",
                "t:flip `a`b!\"j\"$\\:()",
                "t:([]a:`int$()",
                "t:([)]"
            })
    void anAssignmentThatIsNotUnderstoodLeavesNoNames(String later) {
        assertThat(parse(PLAIN + "\n" + later)).isEmpty();
    }

    @Test
    void copiesAndNamespacesAreFollowed() {
        assertThat(parse("a:" + PLAIN + "\nb:t\n\\d .x\n" + PLAIN + "\n\\d .\nc:.x.t"))
                .containsOnlyKeys("a", "t", "b", ".x.t", "c")
                .allSatisfy((name, columns) -> assertThat(columns).isEqualTo(COLUMNS));
    }

    private static Map<String, List<String>> parse(String script) {
        Map<String, List<String>> tables = new TreeMap<>();
        SchemaScript.parse(script)
                .forEach((name, table) -> tables.put(
                        name,
                        IntStream.range(0, table.names().size())
                                .mapToObj(column -> table.names().get(column) + " "
                                        + table.types().get(column).qName())
                                .toList()));
        return tables;
    }
}
