package org.legacyfmt.conformance.published;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A query of a sql-logic-test script.
 *
 * @param types a letter for each column, which says how to print it: I, R or T
 * @param expected a line for each value, or one line with their count and digest
 */
record LogicQuery(String sql, String types, String sorting, List<String> expected) {
    /** The driver's answer, in the form of {@link #expected}. */
    List<String> answer(Connection connection) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(print(result, column));
                }
                rows.add(row);
            }
        }
        if (sorting.equals("rowsort")) {
            rows.sort(Comparators.lexicographical(Comparator.<String>naturalOrder()));
        }
        Stream<String> values = rows.stream().flatMap(List::stream);
        List<String> lines = (sorting.equals("valuesort") ? values.sorted() : values).toList();
        boolean isHashed = expected.size() == 1 && expected.get(0).contains(" values hashing to ");
        return isHashed ? List.of(lines.size() + " values hashing to " + digest(lines)) : lines;
    }

    private String print(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            return "NULL";
        }
        return switch (types.charAt(column - 1)) {
            // The scripts were answered by SQLite, which reads a word as the integer 0.
            case 'I' ->
                row.getObject(column) instanceof String
                        ? "0"
                        : row.getBigDecimal(column).toBigInteger().toString();
            case 'R' -> String.format(Locale.ROOT, "%.3f", row.getDouble(column));
            default -> text.isEmpty() ? "(empty)" : text;
        };
    }

    @SuppressWarnings("deprecation") // The scripts hold MD5 digests.
    private static String digest(List<String> lines) {
        Hasher hasher = Hashing.md5().newHasher();
        lines.forEach(line -> hasher.putString(line + "\n", UTF_8));
        return hasher.hash().toString();
    }
}
