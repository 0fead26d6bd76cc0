package org.legacyfmt.function;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperWriter;

/** The conformance suite asks Tableau's engine the same kinds of question. */
class CollationsTest extends ExpressionTest {
    @TempDir
    Path folder;

    @Override
    Connection open() throws SQLException {
        try (HyperWriter file = new HyperWriter(folder.resolve("words.hyper"))) {
            file.table("t", "id int", "ci text collate en_US_CI", "cs text collate en_US", "plain text")
                    .row(1, "West", "b", "WEST")
                    .row(2, "west", "A", "x")
                    .row(3, "Wést", "a", "x")
                    .row(4, "east", "B", "East");
        }
        return Queries.connect(folder.resolve("words.hyper"));
    }

    @Test
    void aCaseInsensitiveColumnStillTellsAccentsApart() {
        assertResults("""
                id FROM t WHERE ci = 'WEST' => 1;2
                id FROM t WHERE ci IN ('EAST', 'WÉST') => 3;4
                id FROM t WHERE ci LIKE 'WE%' => 1;2
                id FROM t WHERE ci LIKE 'w_st' => 1;2;3
                ci || '😀' LIKE 'EAST_' FROM t WHERE id = 4 => true
                id FROM t WHERE trim(ci) || 'x' = 'EASTX' => 4
                strpos(ci, 'ST'), replace(ci, 'E', '-') FROM t WHERE id = 4 => 3|-ast
                """);
    }

    /** A filter compares the texts themselves, and a select list their sort keys. */
    @ParameterizedTest
    @ValueSource(strings = {"en_US", "en_US_CI", "da_AI", "lv_CI_AI", "fr_CA", "th", "ja"})
    void aFilterAgreesWithTheSortKeys(String collation) throws SQLException {
        Random random = new Random(collation.hashCode());
        List<String> pieces =
                List.of("a", "A", "á", "a\u0301", "aa", "å", "ß", "ss", "e", "É", " ", "-", "1", "เ", "ก", "カ", "か");
        List<String> words = Stream.generate(() -> random.ints(random.nextInt(4), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining()))
                .limit(300)
                .toList();
        connection.close();
        try (HyperWriter file = new HyperWriter(folder.resolve("random.hyper"))) {
            var table = file.table("t", "word text collate " + collation).row((Object) null);
            words.forEach(word -> table.row(word));
        }
        connection = Queries.connect(folder.resolve("random.hyper"));
        for (String word : words.subList(0, 12)) {
            for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
                String test = "word " + operator + " '" + word + "'";
                assertThat(Queries.rows(connection, "SELECT count(*) FROM t WHERE " + test))
                        .as(test)
                        .isEqualTo(Queries.rows(connection, "SELECT sum(CAST(" + test + " AS int)) FROM t"));
            }
        }
    }

    @Test
    void aFilterPutsDigitsWhereTheCollationMovesThem() {
        assertResults("""
                id FROM t WHERE cs COLLATE "en-u-kr-latn-digit" < '1' ORDER BY id => 1;2;3;4
                id FROM t WHERE (cs || 'a') COLLATE "en-u-kr-latn-digit" < 'a1' ORDER BY id => 2;3
                """);
    }

    @Test
    void groupsAndOrderFollowTheCollation() {
        assertResults("""
                count(*) FROM t GROUP BY ci ORDER BY ci => 1;2;1
                count(DISTINCT ci), min(ci), max(ci), min(cs), max(cs) FROM t => 3|east|Wést|a|B
                cs FROM t ORDER BY cs => a;A;b;B
                count(*) FROM (SELECT ci FROM t UNION SELECT plain FROM t) u => 4
                """);
    }

    @Test
    void aCollatedColumnMeetingAPlainOneUsesTheCollation() {
        assertResults("""
                a.id, b.id FROM t a JOIN t b ON a.plain = b.ci ORDER BY 1, 2 => 1|1;1|2;4|4
                id FROM t WHERE plain IN (SELECT ci FROM t) ORDER BY id => 1;4
                id FROM t WHERE plain = 'west' =>
                """);
    }

    @Test
    void theBinaryOptionComparesCodePoints() throws SQLException {
        connection.close();
        connection = Queries.connect(folder.resolve("words.hyper"), "collation=binary");
        assertResults("""
                id FROM t WHERE ci = 'west' => 2
                cs FROM t ORDER BY cs => A;B;a;b
                """);
    }

    @Test
    void collationsFollowTableausEngineWhereItDiffersFromIcu() throws SQLException {
        connection.close();
        try (HyperWriter file = new HyperWriter(folder.resolve("locales.hyper"))) {
            file.table("t", "id int", "th text collate th", "da text collate da_AI", "lv text collate lv_CI_AI")
                    .row(1, "15", "B", "ā")
                    .row(2, "1.5", "b", "A")
                    .row(3, "1 5", "Ab", "y")
                    .row(4, "15", "áB", "i");
        }
        connection = Queries.connect(folder.resolve("locales.hyper"));
        assertResults("""
                id FROM t WHERE th = '15' => 1;4
                id, dense_rank() OVER (ORDER BY da) FROM t ORDER BY id => 1|3;2|2;3|1;4|1
                count(DISTINCT lv) FROM t => 2
                """);
    }
}
