package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.row;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/** Columns whose type differs between partitions. */
class TypeDriftTest {
    private static final List<String> TYPES = List.of(
            "boolean",
            "guid",
            "byte",
            "short",
            "int",
            "long",
            "real",
            "float",
            "char",
            "symbol",
            "timestamp",
            "month",
            "date",
            "datetime",
            "timespan",
            "minute",
            "second",
            "time",
            "string",
            "byte list",
            "int list",
            "real list",
            "long list",
            "symbol list");

    @TempDir
    Path root;

    static Stream<Arguments> widenings() {
        LocalDateTime far = LocalDateTime.of(2500, 1, 1, 0, 0);
        return Stream.of(
                Arguments.of("real", 0.1f, "float", "float", (double) 0.1f),
                Arguments.of("boolean", true, "int", "int", 1L),
                Arguments.of("byte", 200, "real", "real", 200.0),
                Arguments.of("int", 16_777_217, "real", "float", 16_777_217.0),
                Arguments.of("int", null, "float", "float", null),
                Arguments.of("long", 3_000_000_000L, "int", "long", 3_000_000_000L),
                Arguments.of("time", 1500, "timespan", "timespan", Duration.ofMillis(1500)),
                Arguments.of("time", 1500, "second", "time", Duration.ofMillis(1500)),
                Arguments.of(
                        "minute", Integer.MAX_VALUE, "timespan", "timespan", Duration.ofMinutes(Integer.MAX_VALUE)),
                Arguments.of("month", 1, "date", "date", LocalDate.of(2000, 2, 1)),
                Arguments.of("date", -1, "timestamp", "timestamp", LocalDateTime.of(1999, 12, 31, 0, 0)),
                Arguments.of("datetime", far, "timestamp", "timestamp", far),
                Arguments.of("symbol", "x", "string", "string", "x"),
                Arguments.of("char", "x", "symbol", "symbol", "x"),
                Arguments.of("int list", List.of(4), "real list", "float list", List.of(4.0)));
    }

    @ParameterizedTest
    @MethodSource("widenings")
    void typesMeetInTheNarrowestThatHoldsBoth(
            String type, Object value, String otherType, String common, Object expected) {
        QWriter db = new QWriter(root);
        db.partition("1", "older", "c " + type).row(value).close();
        db.partition("2", "older", "c " + otherType).row(sample(otherType)).close();
        db.partition("1", "newer", "c " + otherType).row(sample(otherType)).close();
        db.partition("2", "newer", "c " + type).row(value).close();

        for (String name : List.of("older", "newer")) {
            FormatTable table = Scans.table(root, name);
            assertThat(table.definition().visibleColumns())
                    .map(Column::nativeType)
                    .containsExactly("long", common);
            assertThat(Scans.column(table, 1).get(name.equals("older") ? 0 : 1)).isEqualTo(expected);
        }
    }

    @Test
    void typesThatNoTypeHoldsGetAColumnEach() {
        QWriter db = new QWriter(root);
        db.partition("1", "t", "c symbol").row("a").close();
        db.partition("2", "t", "c long sorted").row(Long.MAX_VALUE - 1).close();
        db.partition("3", "t", "c float", "c_long int").row(0.5, 7).close();
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.visibleNames(table)).containsExactly("int", "c", "c_long", "c_long1", "c_symbol");
        assertThat(Scans.rows(table))
                .containsExactly(
                        row(1L, null, null, null, "a"),
                        row(2L, null, null, Long.MAX_VALUE - 1, null),
                        row(3L, 0.5, 7L, null, null));
        assertThat(table.definition().columns().get(3).remarks()).startsWith("stored as c;");
        assertThat(table.warnings()).singleElement().asString().endsWith("c, c_long1, c_symbol");
        assertThat(Scans.rows(table, Map.of(3, ColumnFilter.NOT_NULL))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void everyValueIsInExactlyOneColumnWhateverTheTypes(int seed) {
        List<String> types = new ArrayList<>(TYPES);
        Collections.shuffle(types, new Random(seed));
        QWriter db = new QWriter(root);
        for (int i = 0; i < types.size(); i++) {
            db.partition(Integer.toString(i), "t", "c " + types.get(i))
                    .row(sample(types.get(i)))
                    .close();
        }
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.rows(table))
                .hasSameSizeAs(types)
                .allSatisfy(row -> assertThat(row.subList(1, row.size()))
                        .filteredOn(Objects::nonNull)
                        .hasSize(1));
        assertThat(Scans.faults(table)).isEmpty();
    }

    private static Object sample(String type) {
        if (type.endsWith(" list")) {
            return List.of(sample(type.substring(0, type.indexOf(' '))));
        }
        return switch (type) {
            case "boolean" -> true;
            case "guid" -> new UUID(1, 2);
            case "char", "symbol", "string" -> "y";
            default -> 1;
        };
    }
}
