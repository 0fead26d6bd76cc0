package org.legacyfmt.conformance.differential;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.ValueOrder;
import org.postgresql.util.PGobject;

/**
 * The rows of a result, in classes that do not depend on which driver gave them.
 *
 * @param families the family of each column's type. Integers are one, and all numbers that divide with a fraction another
 */
record EngineAnswer(List<String> families, List<List<@Nullable Object>> rows) {
    /** Sums depend on their order, and functions such as {@code exp} on the C library. */
    private static final double TOLERANCE = 1e-10;

    static EngineAnswer of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int[] types = new int[result.getMetaData().getColumnCount()];
            for (int i = 0; i < types.length; i++) {
                types[i] = result.getMetaData().getColumnType(i + 1);
            }
            // PostgreSQL's driver reports the stored column's nullability, even past an outer join.
            boolean isOurs = statement.getConnection().getMetaData().getURL().startsWith("jdbc:legacyfmt:");
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int i = 0; i < types.length; i++) {
                    row.add(plain(read(result, i + 1, types[i])));
                    if (isOurs
                            && row.get(i) == null
                            && result.getMetaData().isNullable(i + 1) == ResultSetMetaData.columnNoNulls) {
                        throw new SQLException("Column " + (i + 1) + " is reported as not null, but holds NULL");
                    }
                }
                rows.add(row);
            }
            List<String> families = new ArrayList<>();
            for (int i = 0; i < types.length; i++) {
                families.add(family(types[i], result.getMetaData().getColumnTypeName(i + 1)));
            }
            return new EngineAnswer(families, rows);
        }
    }

    static @Nullable Object read(ResultSet result, int column, int type) throws SQLException {
        return switch (type) {
            case Types.DATE -> result.getObject(column, LocalDate.class);
            case Types.TIME -> result.getObject(column, LocalTime.class);
            case Types.TIMESTAMP ->
                result.getMetaData().getColumnTypeName(column).equals("timestamptz")
                        ? result.getObject(column, OffsetDateTime.class)
                        : result.getObject(column, LocalDateTime.class);
            case Types.OTHER ->
                result.getObject(column) instanceof PGobject other ? other.getValue() : result.getObject(column);
            default -> result.getObject(column);
        };
    }

    EngineAnswer sorted() {
        return new EngineAnswer(
                families, rows.stream().sorted(ValueOrder::compare).toList());
    }

    /** Says where this answer first differs from the expected one. */
    Optional<String> differenceFrom(EngineAnswer expected) {
        String counts = rows.size() + " rows for " + expected.rows.size();
        for (int i = 0; i < Math.min(rows.size(), expected.rows.size()); i++) {
            if (!agree(rows.get(i), expected.rows.get(i))) {
                return Optional.of(counts + "; got " + rows.get(i) + " for " + expected.rows.get(i));
            }
        }
        return rows.size() == expected.rows.size() ? Optional.empty() : Optional.of(counts);
    }

    private static String family(int type, String name) {
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> "integer";
            case Types.DECIMAL, Types.NUMERIC, Types.REAL, Types.DOUBLE -> "fraction";
            case Types.BIT, Types.BOOLEAN -> "boolean";
            case Types.BINARY, Types.VARBINARY -> "binary";
            case Types.ARRAY -> "array";
            default ->
                Ascii.toLowerCase(name)
                        .replaceFirst("^(varchar|bpchar|char|name)$", "text")
                        .replaceFirst("^(json|interval).*", "$1")
                        .replace("timestamp with time zone", "timestamptz");
        };
    }

    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof Array array) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : Arrays.asList((Object[]) array.getArray())) {
                items.add(plain(item));
            }
            return items;
        }
        if (value instanceof Number number) {
            return value instanceof Double || value instanceof Float
                    ? (Object) number.doubleValue()
                    : new BigDecimal(number.toString());
        }
        if (value instanceof OffsetDateTime moment) {
            return moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        return value instanceof LocalTime time ? time.toString() : value;
    }

    private static boolean agree(@Nullable Object ours, @Nullable Object theirs) {
        if (ours instanceof List<?> left && theirs instanceof List<?> right) {
            boolean same = left.size() == right.size();
            for (int i = 0; same && i < left.size(); i++) {
                same = agree(left.get(i), right.get(i));
            }
            return same;
        }
        if (ours instanceof BigDecimal left && theirs instanceof BigDecimal right) {
            return left.compareTo(right) == 0;
        }
        if (ours instanceof Number left && theirs instanceof Number right) {
            double error = Math.abs(left.doubleValue() - right.doubleValue());
            return ValueOrder.compareDoubles(left.doubleValue(), right.doubleValue()) == 0
                    || (Double.isFinite(error) && error <= TOLERANCE * Math.max(1, Math.abs(right.doubleValue())));
        }
        return ours == null ? theirs == null : ours.equals(theirs);
    }
}
