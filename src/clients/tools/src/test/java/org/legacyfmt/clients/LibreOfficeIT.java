package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.TestDatabases;

/** Needs the packages that {@code src/clients/install-packages} installs. */
class LibreOfficeIT {
    /** Debian's own interpreter, which is the one that has LibreOffice's bindings. */
    private static final String PYTHON = "/usr/bin/python3";

    @TempDir
    static Path profile;

    @TempDir
    Path folder;

    /** The columns of each table that Base lists, and the lines that it shows for each command. */
    record Seen(Map<String, List<String>> columns, List<List<String>> views) {}

    @ParameterizedTest
    @EnumSource
    void listsTablesAndShowsTheirRows(Sample sample) throws Exception {
        String prefix = "roastery." + sample.schema() + ".";
        Seen seen = session(
                sample.url(folder, "arrays=text", "timeZones=text"),
                prefix + "lots",
                "SELECT \"name\", SUM(\"bags\") AS \"total\" FROM \"lots\" WHERE \"date\" > {d '2024-01-02'} AND \"name\" LIKE '%e%' GROUP BY \"name\" ORDER BY \"total\" DESC",
                prefix + "kinds");

        assertThat(seen.columns()).containsEntry(prefix + "lots", Sample.COLUMNS);
        assertThat(seen.views().get(0))
                .containsExactly(
                        "date|id|name|price|bags|weighed_at",
                        "2024-01-02|1|Cerrado|8.5|10|2024-01-02 09:30:00.123456000",
                        "2024-01-02|2|Nariño|10.25|null|2024-01-02 15:45:10.000000000",
                        "2024-01-03|3|O'Neill 日本|12.75|5000000000|2024-01-03 00:00:00.000000000",
                        "2024-02-29|4|null|null|30|null",
                        "2024-02-29|5|Cerrado|9|20|2024-02-29 23:59:59.500000000");
        assertThat(seen.views().get(1)).containsExactly("name|total", "O'Neill 日本|5000000000", "Cerrado|20");
        assertThat(seen.views().get(2).get(1))
                .isEqualTo(
                        switch (sample) {
                            case SQLITE1 -> "9.50|007";
                            case Q ->
                                "true|-7|1.5|09:30:00.123000000|" + Sample.GUID
                                        + "|09:30:00.123456789|2024-01-02 09:30:00.123456789|[1.5,2.0]";
                            case HYPER ->
                                "true|09:30:00.123456000|" + Sample.GUID
                                        + "|1234567890123456789012345678.0123456789|2024-01-02 09:30:00.123456+00:00|P1Y2M3D|{\"a\":1}|0x1-1";
                        });
    }

    private Seen session(String url, String... commands) throws IOException, InterruptedException {
        Path jar = TestDatabases.projectRoot().resolve("driver/target/legacyfmt-jdbc.jar");
        List<String> command = new ArrayList<>(List.of(
                PYTHON, "src/clients/tools/src/test/python/base_session.py", profile.toString(), jar.toString(), url));
        command.addAll(List.of(commands));
        Outcome session = Outcome.of(
                new ProcessBuilder(command)
                        .directory(TestDatabases.projectRoot().toFile()),
                "");
        assertThat(session.exitCode()).as("%s", session).isZero();
        return new ObjectMapper().readValue(session.out(), Seen.class);
    }
}
