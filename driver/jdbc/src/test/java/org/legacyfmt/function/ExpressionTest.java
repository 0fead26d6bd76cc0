package org.legacyfmt.function;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.google.common.base.Splitter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.legacyfmt.testing.Queries;

/** The base of tests that give SQL beside its value. */
abstract class ExpressionTest {
    Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = open();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    Connection open() throws SQLException {
        return Queries.connect("demo/shop");
    }

    /**
     * Each line is what follows SELECT, {@code =>}, and the result as text, with {@code |} between columns and {@code ;}
     * between rows. For a failure it is {@code error} and the SQLSTATE.
     */
    void assertResults(String lines) {
        assertSoftly(softly -> lines.lines().forEach(line -> {
            List<String> sides = Splitter.on("=>").trimResults().splitToList(line);
            String actual;
            String description = sides.get(0);
            try {
                actual = String.join(";", Queries.rows(connection, "SELECT " + sides.get(0)));
            } catch (SQLException e) {
                actual = "error " + e.getSQLState();
                description += ": " + e.getMessage();
            }
            softly.assertThat(actual).as("%s", description).isEqualTo(sides.get(1));
        }));
    }
}
