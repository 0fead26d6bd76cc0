package org.legacyfmt.benchmarks;

import com.google.common.base.Preconditions;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a query, in a form that does not depend on the engine. */
record Answer(List<List<@Nullable Object>> rows) {
    /** Sums of doubles differ between engines in their last digits. */
    private static final double TOLERANCE = 1e-9;

    static Answer of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            int width = results.getMetaData().getColumnCount();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (results.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    Object value = results.getObject(column);
                    row.add(value instanceof Timestamp timestamp ? timestamp.toLocalDateTime() : value);
                }
                rows.add(row);
            }
            return new Answer(rows);
        }
    }

    static Answer ofRow(Object... values) {
        return new Answer(List.of(Arrays.asList(values)));
    }

    void checkAgainst(Answer other, String name) {
        Preconditions.checkState(
                rows.size() == other.rows.size(), "%s: %s rows against %s", name, rows.size(), other.rows.size());
        for (int index = 0; index < rows.size(); index++) {
            List<@Nullable Object> mine = rows.get(index);
            List<@Nullable Object> theirs = other.rows.get(index);
            boolean agree = mine.size() == theirs.size()
                    && IntStream.range(0, mine.size()).allMatch(column -> agree(mine.get(column), theirs.get(column)));
            Preconditions.checkState(agree, "%s, row %s: %s against %s", name, index, mine, theirs);
        }
    }

    private static boolean agree(@Nullable Object mine, @Nullable Object theirs) {
        if (!(mine instanceof Number left && theirs instanceof Number right)) {
            return String.valueOf(mine).equals(String.valueOf(theirs));
        }
        BigDecimal a = new BigDecimal(left.toString());
        BigDecimal b = new BigDecimal(right.toString());
        double difference = a.subtract(b).abs().doubleValue();
        if (left instanceof BigDecimal && right instanceof BigDecimal && a.scale() == b.scale()) {
            return difference == 0;
        }
        if (a.scale() == 0 && b.scale() == 0) {
            return difference == 0;
        }
        // Engines cut a quotient of decimals at different places.
        double lastPlace = Math.max(lastPlace(left), lastPlace(right));
        return difference <= Math.max(lastPlace, TOLERANCE * Math.abs(right.doubleValue()));
    }

    private static double lastPlace(Number number) {
        return number instanceof BigDecimal decimal && decimal.scale() > 2
                ? decimal.ulp().doubleValue()
                : 0;
    }
}
