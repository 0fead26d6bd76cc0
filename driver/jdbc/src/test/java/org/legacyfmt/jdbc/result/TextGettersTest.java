package org.legacyfmt.jdbc.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.Queries;

/** Text read as dates and times, in São Paulo's zone. */
class TextGettersTest {
    @Test
    void aZoneInTextCountsForTheClassesThatHoldAMoment() throws SQLException {
        Instant moment = Instant.parse("2024-01-02T07:30:00Z");
        try (Connection connection = Queries.connect("demo/shop");
                Statement statement = connection.createStatement();
                ResultSet row =
                        statement.executeQuery("SELECT '2024-01-02 09:30:00+02:00', '2024-01-02 04:30', 'P1Y2M'")) {
            row.next();

            assertThat(row.getObject(1, OffsetDateTime.class).toInstant()).isEqualTo(moment);
            assertThat(row.getTimestamp(1).toInstant()).isEqualTo(moment);
            assertThat(row.getTimestamp(2).toInstant()).isEqualTo(moment);
            assertThat(row.getObject(1, LocalDateTime.class)).isEqualTo("2024-01-02T09:30");
            assertThat(row.getObject(3, Period.class)).isEqualTo(Period.of(1, 2, 0));
        }
    }
}
