package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.legacyfmt.hyper.Extracts.fixture;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.snapshot;
import static org.legacyfmt.testing.scan.Scans.table;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.scan.TableDefinition.ForeignKey;
import org.legacyfmt.core.scan.TableDefinition.Index;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;

class DefinitionTest {
    @TempDir
    Path folder;

    @Test
    void listsEmptySchemasButNotDroppedOnes() {
        FormatSchema schema = snapshot(fixture("catalog"));

        assertThat(schema.schemaNames()).containsExactly("public", "Sales Data", "Extract", "no_tables");
        assertThat(schema.description()).isEqualTo("Tableau Hyper, format 2");
        assertThat(schema.warnings()).isEmpty();
    }

    @Test
    void theCurrentSchemaIsTheFirstThatHasTables() {
        FormatSchema sales = snapshot(TestDatabases.path("demo/sales.hyper"));

        assertThat(sales.schemaNames()).containsExactly("Extract", "public");
        assertThat(table(sales, "orders").estimatedRows()).isEqualTo(2000);
    }

    @Test
    void reportsKeysCommentsAndNullability() {
        TableDefinition customers = table(fixture("catalog"), "customers").definition();
        TableDefinition orders = table(fixture("catalog"), "orders").definition();

        assertThat(customers.columns().subList(0, 2))
                .extracting(Column::name, Column::nullable, Column::remarks)
                .containsExactly(tuple("id", false, "the key"), tuple("title", true, "collation en_US_CI"));
        assertThat(customers.primaryKey()).containsExactly("id");
        assertThat(orders.indexes()).containsExactly(new Index("orders_no_key", List.of("no"), true));
        assertThat(orders.foreignKeys())
                .containsExactly(new ForeignKey(List.of("customer"), "Sales Data", "customers", List.of("id")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            oid           | BIGINT                      | Oid
            numeric(9)    | DECIMAL(9,0)                | Numeric(9)
            numeric(38,4) | DECIMAL(38,4)               | BigNumeric(38,4)
            real          | REAL                        | Float
            time          | TIME(6)                     | Time
            timestamptz   | TIMESTAMP(6) WITH TIME ZONE | TimestampTZ
            char(1)       | CHAR(1)                     | Char1
            char(5)       | CHAR(5)                     | Char(5)
            varchar(20)   | VARCHAR(20)                 | Varchar(20)
            json          | JSON                        | JSON
            geography     | GEOGRAPHY                   | Geography
            """)
    void mapsTypes(String declared, String sql, String nativeType) {
        Column column = column(declared, Map.of());

        assertThat(column.type()).hasToString(sql);
        assertThat(column.nativeType()).isEqualTo(nativeType);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            binary,
            C,
            POSIX,
            root,             und-u-kr-zzzz
            root_CI,          und-u-kr-zzzz-ks-level2
            es,               es-u-kr-zzzz
            en_US_CI,         en-US-u-kr-zzzz-ks-level2
            en_us_ci,         en-US-u-kr-zzzz-ks-level2
            en_US_CI_AI,      en-US-u-kr-zzzz-ks-level1
            en_US_AI,         en-US-u-kc-true-kr-zzzz-ks-level1
            fr_CI,            fr-u-kr-zzzz-ks-level2
            fr_CI_CS,         fr-u-kr-zzzz
            zh_Hant_TW_CI,    zh-Hant-TW-u-kr-zzzz-ks-level2
            es_419,           es-419-u-kr-zzzz
            no_NO_NY,         no-NO-u-kr-zzzz
            ja_JP_JIS,        ja-JP-u-kr-zzzz-ks-level4
            en_US_POSIX,      en-US-u-kr-zzzz-va-posix
            en_MY_CI_icu58,   en-MY-u-kr-zzzz-ks-level2
            """)
    void mapsCollationsToLanguageTags(String name, String tag) {
        assertThat(column("text collate " + name, Map.of()).type().collation()).isEqualTo(tag);
    }

    @Test
    void anUnknownCollationNamesTheOptionThatReadsIt() {
        assertFault(() -> column("text collate klingon", Map.of()), Fault.UNSUPPORTED, "klingon", "collation=binary");
        assertThat(column("text collate klingon", Map.of("collation", "binary"))
                        .type()
                        .collation())
                .isNull();
    }

    @Test
    void anOptionOutsideItsChoicesIsRefused() {
        assertFault(() -> snapshot(fixture("catalog"), Map.of("geography", "wkb")), Fault.BAD_OPTION, "wkt or bytes");
    }

    private Column column(String type, Map<String, String> options) {
        Path file = folder.resolve("one.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            writer.table("t", "c " + type);
        }
        return table(snapshot(file, options), "t").definition().columns().get(0);
    }
}
