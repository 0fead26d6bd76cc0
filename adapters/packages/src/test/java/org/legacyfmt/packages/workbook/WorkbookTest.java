package org.legacyfmt.packages.workbook;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Place;

class WorkbookTest {
    private static final Place PLACE = Place.of(Path.of("book.twb"));

    @Test
    void aLoneExtractIsNamedByItsOnlyObjectOrElseByItsSource() {
        String object =
                "<object caption='%s'><properties context='extract'><relation table='[Extract].[Extract]'/></properties></object>";

        assertThat(loneTable("")).isEqualTo("Source");
        assertThat(loneTable(object.formatted("Orders"))).isEqualTo("Orders");
        assertThat(loneTable("<object caption='Without properties'/>")).isEqualTo("Without properties");
        assertThat(loneTable(object.formatted("Orders") + object.formatted("People")))
                .isEqualTo("Source");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [a]]b] + [other]          | [A $1] + [other]
            '[x]' + [x] /* [x] */     | '[x]' + [Shown] /* [x] */
            "it's" + [x]              | "it's" + [Shown]
            x + x(1) + xx             | [Shown] + x(1) + xx
            IF x THEN 1 END           | IF [Shown] THEN 1 END
            [s].[x] + [t].[x]         | [Source].[Shown] + [t].[x]
            COUNT([__tableau_internal_object_id__].[x_65392]) | COUNT([Orders])
            [yr:x:ok]                 | YR([Shown])
            """)
    void formulasUseCaptions(String formula, String shown) {
        Workbook workbook = parse("""
                <datasource name='s' caption='Source'>
                  <column name='[a]]b]' caption='A $1'/><column name='[x]' caption='Shown'/><column name='[END]' caption='Finish'/>
                  <column name='[__tableau_internal_object_id__].[x_65392]' caption='Orders' datatype='table'/>
                </datasource>""");

        assertThat(new Formulas(workbook, workbook.sources().get(0), count -> {}).withCaptions(formula))
                .isEqualTo(shown);
    }

    @Test
    void aByteOrderMarkOrAnotherEncodingIsFine() {
        String xml = "<datasource caption='Köln'/>";
        for (byte[] bytes : List.of(("\uFEFF" + xml).getBytes(UTF_8), xml.getBytes(UTF_16))) {
            assertThat(Workbook.parseXml(new ByteArrayInputStream(bytes), PLACE).sources())
                    .extracting(WorkbookSource::name)
                    .containsExactly("Köln");
        }
    }

    @Test
    void theMemoryOfParsingIsBounded() {
        String names = IntStream.range(0, 10_000).mapToObj(i -> "<e" + i + "/>").collect(Collectors.joining());

        assertFault(() -> parse("<workbook>" + "<a>".repeat(200)), Fault.OVER_LIMIT, "200 deep");
        assertFault(() -> parse("<workbook>" + names), Fault.OVER_LIMIT, "kinds of element");
        assertFault(() -> parse("<workbook a='" + "x".repeat(5 << 20)), Fault.OVER_LIMIT, "4 MiB");
        assertFault(() -> parse("<datasource>" + "<column/>".repeat(700_000)), Fault.OVER_LIMIT, "64 MiB");
    }

    @Test
    void aLargeWorksheetCostsNoMemory() {
        String thumbnail = "<thumbnail>" + "&quot;base64\n".repeat(500_000) + "</thumbnail>";

        assertThat(parse("<workbook><datasources><datasource/></datasources>" + thumbnail + "</workbook>")
                        .sources())
                .hasSize(1);
    }

    private static String loneTable(String objects) {
        WorkbookSource source = parse(
                        "<datasource caption='Source'><extract><connection/></extract><object-graph><objects>" + objects
                                + "</objects></object-graph></datasource>")
                .sources()
                .get(0);
        return source.captions(source.connections().get(0)).table("Extract", "Extract", true);
    }

    private static Workbook parse(String xml) {
        return Workbook.parseXml(new ByteArrayInputStream(xml.getBytes(UTF_8)), PLACE);
    }
}
