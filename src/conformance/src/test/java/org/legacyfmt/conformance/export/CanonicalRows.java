package org.legacyfmt.conformance.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * Rows in a form that every engine can give exactly: a date is days and any time nanoseconds, both from 1970, a float is
 * its bits, bytes are hexadecimal and an interval is its three parts.
 */
final class CanonicalRows {
    static final BigInteger LAST_NANOSECOND = BigInteger.valueOf(Long.MAX_VALUE);
    static final BigInteger LAST_MICROSECOND = LAST_NANOSECOND.multiply(BigInteger.valueOf(1000));

    private static final int SHOWN_CHARACTERS = 80;

    /** What an engine makes of a date or a time of the given type, which may lie outside its range. */
    interface Range {
        Object fit(String type, BigInteger value);
    }

    /** Parquet's rule: a time beyond 64 bits becomes the end of the range. It counts them. */
    static final class ParquetRange implements Range {
        long clamped;

        @Override
        public Object fit(String type, BigInteger value) {
            BigInteger last = hasNanoseconds(type) ? LAST_NANOSECOND : LAST_MICROSECOND;
            BigInteger fitted = value.min(last).max(last.negate());
            clamped += fitted.equals(value) ? 0 : 1;
            return fitted;
        }
    }

    private CanonicalRows() {}

    static boolean hasNanoseconds(String type) {
        return type.matches("(TIME|INTERVAL).*\\([789]\\).*");
    }

    static List<String> types(JsonNode table) {
        return table.get("columns").findValuesAsText("typeInFile");
    }

    /** Reads through the driver. A column whose type is given as VARCHAR is read as text. */
    static List<String> ofDriver(Connection driver, String sql, List<String> types, Range range) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = driver.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            assertThat(result.getMetaData().getColumnCount()).isEqualTo(types.size());
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= types.size(); column++) {
                    row.add(text(value(result, column, types.get(column - 1), range)));
                }
                rows.add(abridged(row.toString()));
            }
        }
        return rows;
    }

    /** Reads a query whose expressions give the canonical values. */
    static List<String> ofEngine(Connection engine, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = engine.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= width; column++) {
                    row.add(text(result.getObject(column)));
                }
                rows.add(abridged(row.toString()));
            }
        }
        return rows;
    }

    /** Replaces the end of a long row by its hash, so that two copies of a large table fit in the heap. */
    static String abridged(String row) {
        return row.length() <= SHOWN_CHARACTERS
                ? row
                : row.substring(0, SHOWN_CHARACTERS) + "#"
                        + Hashing.murmur3_128().hashUnencodedChars(row);
    }

    /** Compares in any order, and shows only the first rows that differ. */
    static void assertSame(String table, List<String> actual, List<String> expected) {
        Multiset<String> found = HashMultiset.create(actual);
        Multiset<String> wanted = HashMultiset.create(expected);
        assertThat(Multisets.difference(found, wanted).stream()
                        .sorted()
                        .limit(3)
                        .toList())
                .as(table)
                .isEqualTo(Multisets.difference(wanted, found).stream()
                        .sorted()
                        .limit(3)
                        .toList());
    }

    private static Object value(ResultSet result, int column, String type, Range range) throws SQLException {
        String text = result.getString(column);
        if (text == null) {
            return null;
        }
        if (type.endsWith(" ARRAY")) {
            List<Object> items = new ArrayList<>();
            try (ResultSet elements = result.getArray(column).getResultSet()) {
                while (elements.next()) {
                    items.add(value(elements, 2, type.substring(0, type.lastIndexOf(' ')), range));
                }
            }
            return items;
        }
        return switch (type.replaceFirst("\\(.*", "")) {
            case "DECIMAL" -> result.getBigDecimal(column);
            case "REAL", "DOUBLE" -> result.getDouble(column);
            case "VARBINARY" -> HexFormat.of().formatHex(result.getBytes(column));
            case "DATE" ->
                range.fit(
                        type,
                        BigInteger.valueOf(
                                result.getObject(column, LocalDate.class).toEpochDay()));
            case "TIME", "INTERVAL DAY TO SECOND" -> range.fit(type, nanos(result.getObject(column, Duration.class)));
            case "TIMESTAMP" -> {
                LocalDateTime time = result.getObject(column, LocalDateTime.class);
                yield range.fit(
                        type,
                        nanos(Duration.ofSeconds(
                                time.toEpochSecond(ZoneOffset.UTC),
                                time.toLocalTime().toNanoOfDay() % 1_000_000_000)));
            }
            case "INTERVAL" -> {
                String[] halves = text.split("T", -1);
                Period period = halves[0].equals("P") ? Period.ZERO : Period.parse(halves[0]);
                Duration time = halves.length == 1 ? Duration.ZERO : Duration.parse("PT" + halves[1]);
                yield List.of(period.toTotalMonths(), period.get(ChronoUnit.DAYS), range.fit(type, nanos(time)));
            }
            default -> text;
        };
    }

    private static BigInteger nanos(Duration time) {
        return BigInteger.valueOf(time.toSeconds())
                .multiply(BigInteger.valueOf(1_000_000_000))
                .add(BigInteger.valueOf(time.toNanosPart()));
    }

    private static String text(Object value) throws SQLException {
        if (value instanceof Array array) {
            return text(Arrays.asList((Object[]) array.getArray()));
        }
        if (value instanceof List<?> items) {
            StringJoiner list = new StringJoiner(",", "[", "]");
            for (Object item : items) {
                list.add(text(item));
            }
            return list.toString();
        }
        if (value instanceof Double || value instanceof Float) {
            return String.valueOf(Double.doubleToLongBits(((Number) value).doubleValue()));
        }
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        return value == null
                ? "\\N"
                : value.toString().replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
    }
}
