package org.legacyfmt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.Queries;

/** Parameters count in the order of the user's text, whatever order their calls take them in. */
class ParametersTest {
    @Test
    void keywordsBetweenArguments() throws SQLException {
        assertThat(value("SELECT position(? IN ?)", "b", "abc")).isEqualTo("2");
        assertThat(value("SELECT trim(LEADING ? FROM ?)", "x", "xax")).isEqualTo("ax");
        assertThat(value("SELECT substring(? FOR ? FROM ?)", "abcdef", 2, 3)).isEqualTo("cd");
    }

    @Test
    void rowCountsInSwappedArguments() throws SQLException {
        String sql = "SELECT position(? IN (SELECT x FROM (VALUES ('ab'), ('cdb')) t(x) ORDER BY x LIMIT ? OFFSET ?))";
        assertThat(value(sql, "b", 5, 1)).isEqualTo("3");
    }

    @Test
    void aFrameWithParametersCanBeDescribedBeforeTheyAreSet() throws SQLException {
        String sql = "SELECT count(*) OVER (ORDER BY ordered_at RANGE ? PRECEDING),"
                + " max(bags) OVER (ORDER BY order_id ROWS BETWEEN ? PRECEDING AND ? FOLLOWING) FROM orders";
        try (Connection connection = Queries.connect("demo");
                PreparedStatement statement = connection.prepareStatement(sql)) {
            assertThat(statement.getMetaData().getColumnTypeName(1)).isEqualTo("BIGINT");
        }
        assertThatThrownBy(() -> value(sql, "1 day", null, 1)).hasMessageContaining("ROWS takes a constant");
    }

    @Test
    void aParameterTakesItsTypeFromItsPlace() throws SQLException {
        String sql =
                "SELECT round(price, ?), lag(id, ?) OVER () FROM products WHERE ? AND (introduced, id) < (?, 1) LIMIT ?";
        try (Connection connection = Queries.connect("demo");
                PreparedStatement statement = connection.prepareStatement(sql)) {
            List<String> types = new ArrayList<>();
            for (int i = 1; i <= statement.getParameterMetaData().getParameterCount(); i++) {
                types.add(statement.getParameterMetaData().getParameterTypeName(i));
            }
            assertThat(types).containsExactly("INTEGER", "BIGINT", "BOOLEAN", "DATE", "BIGINT");
        }
    }

    private static String value(String sql, Object... parameters) throws SQLException {

        try (Connection connection = Queries.connect("demo");
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                assertThat(rows.next()).isTrue();
                return rows.getString(1);
            }
        }
    }
}
