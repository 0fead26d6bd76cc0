package org.legacyfmt.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QWriter;

class TickerplantLogsTest {
    @TempDir
    Path folder;

    @Test
    void aFolderOfLogsIsQueriedLikePartitions() throws Exception {
        String sql = "SELECT sym, sum(size) FROM trade WHERE date = '2024.01.03' GROUP BY sym ORDER BY sym";
        try (Connection connection = connect("q/logs")) {
            assertThat(rows(connection, sql)).containsExactly("BRA|30", "KEN|5");
            assertThat(String.join("\n", rows(connection, "EXPLAIN " + sql))).contains("1 of 2 logs");
            assertThat(rows(connection, "SELECT log_file, log_message, price FROM trade WHERE sym = 'KEN'"))
                    .containsExactly("sym2024.01.02|3|52.25", "sym2024.01.03|3|53.25");
            assertThat(rows(connection, "SELECT * FROM information_schema.unread"))
                    .isEmpty();
        }
    }

    @Test
    void logsComeAfterTheDatabasesBesideThem() throws Exception {
        Path logs = TestDatabases.copy("q/logs", folder);
        new QWriter(logs.resolve("zdb")).splayed("trade", "size long").row(1).close();

        try (Connection connection = connect(logs)) {
            assertThat(connection.getCatalog()).isEqualTo("zdb");
            assertThat(rows(connection, "SELECT (SELECT sum(size) FROM trade), sum(size) FROM logs.trade"))
                    .containsExactly("1|70");
        }
    }

    @Test
    void aTornTailIsNamedAndWarnsEachQuery() throws Exception {
        Path log = TestDatabases.copy("q/logs", folder).resolve("sym2024.01.03");
        String place = "from byte " + Files.size(log);
        Files.write(log, new byte[] {0, 0, 3}, StandardOpenOption.APPEND);

        try (Connection connection = connect(log);
                Statement statement = connection.createStatement()) {
            assertThat(rows(statement.executeQuery("SELECT count(*) FROM trade")))
                    .containsExactly("3");
            assertThat(statement.getWarnings().getMessage()).contains(place);
            assertThat(connection.getWarnings().getMessage()).contains(place);
            assertThat(rows(connection, "SELECT * FROM information_schema.unread"))
                    .singleElement()
                    .asString()
                    .contains(place);
        }
    }
}
