package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.rows;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Sample;

/** The calls and SQL of Metabase's generic JDBC layer. */
class MetabaseReplayIT {
    private static final String REMARK = "-- Metabase:: userID: 1 queryType: MBQL queryHash: 5f?'a\n";
    private static final String[] TABLE_TYPES = {
        "TABLE", "PARTITIONED TABLE", "VIEW", "FOREIGN TABLE", "MATERIALIZED VIEW", "EXTERNAL TABLE"
    };

    @RegisterExtension
    final ToolHost host = new ToolHost();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void syncsTablesAndFields(Sample sample) throws Exception {
        Connection connection = host.connect(sample.url(folder));
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(rows(metadata.getSchemas(), "TABLE_SCHEM")).contains(sample.schema());
        assertThat(rows(metadata.getTables(null, "information\\_schema", "%", TABLE_TYPES)))
                .isEmpty();
        List<String> tables = rows(metadata.getTables(null, sample.schema(), "%", TABLE_TYPES), "TABLE_NAME");
        assertThat(tables).containsExactly("kinds", "lots");
        for (String table : tables) {
            PreparedStatement probe = prepare(
                    connection,
                    "SELECT TRUE AS \"_\" FROM \"%s\".\"%s\" WHERE 1 <> 1 LIMIT 0".formatted(sample.schema(), table));
            probe.setQueryTimeout(15);
            assertThat(rows(probe.executeQuery())).isEmpty();
        }
        assertThat(rows(metadata.getColumns(null, sample.schema(), "lots", null), "COLUMN_NAME"))
                .isEqualTo(Sample.COLUMNS);
        assertThat(rows(connection, """
                        SELECT "source"."substring1" AS "substring1"
                        FROM (SELECT SUBSTRING("%1$s"."lots"."name", 1, 3) AS "substring1" FROM "%1$s"."lots") AS "source"
                        LIMIT 10000""".formatted(sample.schema())))
                .containsExactly("Cer", "Nar", "O'N", "null", "Cer");
    }

    @ParameterizedTest
    @EnumSource
    void answersAQuestionAndSurvivesTheCancelThatFollows(Sample sample) throws Exception {
        Connection connection = host.connect(sample.url(folder));
        PreparedStatement question = prepare(connection, """
                SELECT "%1$s"."lots"."name" AS "name", COUNT(*) AS "count", SUM("%1$s"."lots"."price") AS "sum"
                FROM "%1$s"."lots"
                WHERE ("%1$s"."lots"."date" >= ?) AND ("%1$s"."lots"."weighed_at" < ?) AND (LOWER("%1$s"."lots"."name") LIKE ?)
                GROUP BY "%1$s"."lots"."name" ORDER BY "count" DESC, "%1$s"."lots"."name" ASC""".formatted(sample.schema()));
        assertThat(question.getParameterMetaData().getParameterCount()).isEqualTo(3);
        question.setObject(1, LocalDate.of(2024, 1, 2), Types.DATE);
        question.setObject(2, LocalDateTime.parse("2024-03-01T00:00"), Types.TIMESTAMP);
        question.setObject(3, "%o%");
        question.setMaxRows(2);
        for (int run = 0; run < 2; run++) {
            assertThat(rows(question.executeQuery())).containsExactly("Cerrado|2|17.5", "Nariño|1|10.25");
            question.cancel();
        }
    }

    /** Metabase takes whatever reports VARCHAR for text: it samples its beginning, and searches it with LIKE. */
    @Test
    void treatsTypesThatJdbcLacksAsText() throws Exception {
        assertThat(rows(host.connect(Sample.Q.url(folder)), """
                        SELECT SUBSTRING("guid", 1, 4), SUBSTRING("span", 1, 5), LENGTH("span") FROM "main"."kinds"
                        WHERE LOWER("guid") LIKE '%eeff' AND "span" LIKE '09:30%'""")).containsExactly("0011|09:30|18");
        assertThat(rows(host.connect(Sample.HYPER.url(folder)), "SELECT LOWER(term) FROM kinds WHERE term LIKE 'P1Y%'"))
                .containsExactly("p1y2m3d");
    }

    @Test
    void bindsAndReadsAllFiveTimeClasses() throws Exception {
        LocalTime time = LocalTime.parse("09:30:00.123456");
        OffsetDateTime moment = OffsetDateTime.parse("2024-01-02T09:30:00.123456Z");
        PreparedStatement question = prepare(host.connect(Sample.HYPER.url(folder)), """
                SELECT "date", "weighed_at", "time", "zoned" FROM "Extract"."lots", "Extract"."kinds"
                WHERE "id" = 1 AND "time" = ? AND "time" = ? AND "zoned" = ?""");
        question.setObject(1, time, Types.TIME);
        question.setObject(2, OffsetTime.parse("09:30:00.123456Z"), Types.TIME_WITH_TIMEZONE);
        question.setObject(3, OffsetDateTime.parse("2024-01-02T18:30:00.123456+09:00"), Types.TIMESTAMP_WITH_TIMEZONE);
        ResultSet row = question.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(row.getObject(1, LocalDate.class)).isEqualTo(moment.toLocalDate());
        assertThat(row.getObject(2, LocalDateTime.class)).isEqualTo(moment.toLocalDateTime());
        assertThat(row.getObject(3, LocalTime.class)).isEqualTo(time);
        assertThat(row.getObject(3, OffsetTime.class)).isEqualTo(moment.toOffsetTime());
        assertThat(row.getObject(4, OffsetDateTime.class)).isEqualTo(moment);
    }

    private static PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(
                REMARK + sql,
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                ResultSet.CLOSE_CURSORS_AT_COMMIT);
        statement.setFetchDirection(ResultSet.FETCH_FORWARD);
        return statement;
    }
}
