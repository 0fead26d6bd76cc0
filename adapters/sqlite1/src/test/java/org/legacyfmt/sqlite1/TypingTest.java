package org.legacyfmt.sqlite1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.column;
import static org.legacyfmt.testing.scan.Scans.table;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.legacyfmt.testing.sqlite1.TableWriter;

class TypingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int                 | 0;-7;2147483647;-2147483648        | INTEGER       | 0;-7;2147483647;-2147483648
            int                 | +5;5.0;5.;1e3;-0;120e-1            | INTEGER       | 5;5;5;1000;0;12
            INTEGER             | 2147483648                         | BIGINT        | 2147483648
            unsigned big int    | -9223372036854775808               | BIGINT        | -9223372036854775808
            int auto_increment  | 9223372036854775807                | BIGINT        | 9223372036854775807
            tinyint             | 127;-128                           | TINYINT       | 127;-128
            tinyint             | 128                                | SMALLINT      | 128
            smallint            | 32768                              | INTEGER       | 32768
            bigint              | 1                                  | BIGINT        | 1
            decimal(6,2)        | 1.50;.5;-3;1.2300;1e2;0            | DECIMAL(6,2)  | 1.50;0.50;-3.00;1.23;100.00;0.00
            decimal(4,2)        | 12345.6                            | DECIMAL(7,2)  | 12345.60
            numeric( 5 , -2 )   | 1200                               | DECIMAL(5,0)  | 1200
            numeric             | 12.5;0.125                         | DECIMAL(5,3)  | 12.500;0.125
            numeric             | 1e+21;1                            | DECIMAL(22,0) | 1000000000000000000000;1
            decimal(30,25)      | 0;0e99                             | DECIMAL(30,25) | 0.0000000000000000000000000;0.0000000000000000000000000
            real                | 1.50;.5;1e+21;1.25e-07;-0;0.1      | DOUBLE        | 1.5;0.5;1.0E21;1.25E-7;-0.0;0.1
            double precision    | 0.30000000000000004;4.9e-324       | DOUBLE        | 0.30000000000000004;4.9E-324
            date                | 2000-02-29;0001-01-01 00:00:00     | DATE          | 2000-02-29;0001-01-01
            datetime            | 2000-08-17;1969-12-31T23:59        | TIMESTAMP(0)  | 2000-08-17 00:00:00;1969-12-31 23:59:00
            timestamp           | 1999-12-31 23:59:59.250            | TIMESTAMP(2)  | 1999-12-31 23:59:59.25
            timestamp           | 9999-12-31 23:59:59.9999999        | TIMESTAMP(7)  | 9999-12-31 23:59:59.9999999
            timestamp           | 9999-12-31 23:59:59.123456789      | TIMESTAMP(9)  | 9999-12-31 23:59:59.123456789
            """)
    void aColumnTakesItsDeclaredTypeWhenOnlySpellingIsLost(String declared, String stored, String type, String read) {
        FormatTable table = write(declared, (Object[]) stored.split(";"));
        DataType actual = table.definition().columns().get(0).type();

        assertThat(actual).hasToString(type);
        assertThat(column(table, 0))
                .map(value -> ValueText.format(actual, value))
                .containsExactly(read.split(";"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int          | 007
            int          | -01
            int          | ' 5 '
            int          | abc
            int          | 1.5
            int          | 9223372036854775808
            int          | 1e99999999999
            int          | 0x10
            int          | -
            int          | 1e
            decimal(6,2) | 1.005
            decimal(6,2) | 00.5
            decimal(6,2) | 1,50
            numeric      | 1e38
            real         | 9007199254740993
            real         | 0.10000000000000001
            real         | 1e999
            real         | 1e-999
            real         | NaN
            real         | 1d
            real         | .
            date         | 2001-02-29
            date         | 0000-00-00
            date         | 17/08/2000
            date         | 2000-08-17 09:30
            timestamp    | 2000-08-17 24:00:00
            timestamp    | 2000-08-17 23:59:60
            timestamp    | 2000-08-17 09:30:00+02:00
            timestamp    | 2000-08-17 09:30:00.0000000001
            timestamp    | 2000-08-17 09:30.5
            """)
    void oneValueThatWouldChangeKeepsTheColumnText(String declared, String misfit) {
        FormatTable table = write(declared, "", misfit, null);
        Column column = table.definition().columns().get(0);

        assertThat(column.type()).isEqualTo(DataType.VARCHAR);
        assertThat(column.remarks()).contains("does not fit");
        assertThat(column(table, 0)).containsExactly("", misfit, null);
    }

    @ParameterizedTest
    @CsvSource({"text", "varchar(1)", "point", "interval", "text references int", "boolean", "long varchar"})
    void otherTypesAreText(String declared) {
        assertThat(column(write(declared, "12"), 0)).containsExactly("12");
    }

    @Test
    void theEmptyStringIsNullInAConvertedColumn() {
        assertThat(column(write("int", "1", "", null), 0)).containsExactly(1L, null, null);
    }

    @Test
    void aTableWithoutRowsHasItsDeclaredTypes() {
        assertThat(write("date").definition().columns().get(0).type()).isEqualTo(DataType.DATE);
    }

    @Test
    void typesTextGivesEveryValueAsStored() {
        write("decimal(6,2)", ".5", "");

        assertThat(column(table(Scans.snapshot(folder, Map.of("types", "text")), "t"), 0))
                .containsExactly(".5", "");
    }

    @Test
    void theDemoIsTyped() {
        List<Column> columns =
                table(TestDatabases.path("demo/shop"), "products").definition().columns();

        assertThat(columns)
                .map(column -> column.type().toString())
                .containsExactly("INTEGER", "VARCHAR", "VARCHAR", "DECIMAL(6,2)", "DATE");
    }

    private FormatTable write(String declared, Object... values) {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            TableWriter table = database.table("t", "c " + declared);
            for (Object value : values) {
                table.row(value);
            }
        }
        return table(folder, "t");
    }
}
