package org.legacyfmt.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Sample;
import sqlline.SqlLine;

class SqlLineIT {
    @TempDir
    Path folder;

    private record Outcome(SqlLine.Status status, List<String> lines, String errors) {}

    @BeforeEach
    void keepHistoryAndSettingsOutOfTheHomeFolder() {
        System.setProperty("x.sqlline.basedir", folder.resolve("settings").toString());
    }

    @ParameterizedTest
    @EnumSource
    void runsAScript(Sample sample) throws IOException {
        Outcome outcome = run(sample, """
                SELECT date, name, price, bags FROM lots ORDER BY id;
                -- A second statement, over two lines.
                SELECT max(weighed_at) AS last
                FROM lots WHERE date < '2024-01-03' AND id = 1;
                """);
        assertThat(outcome.errors()).isEmpty();
        assertThat(outcome.lines())
                .containsExactly(
                        "'date','name','price','bags'",
                        "'2024-01-02','Cerrado','8.5','10'",
                        "'2024-01-02','Nariño','10.25','null'",
                        "'2024-01-03','O''Neill 日本','12.75','5000000000'",
                        "'2024-02-29','','null','30'",
                        "'2024-02-29','Cerrado','9.0','20'",
                        "'last'",
                        "'2024-01-02 09:30:00.123456'");
    }

    @ParameterizedTest
    @EnumSource
    void describesTheDatabase(Sample sample) throws IOException {
        Outcome outcome = run(sample, "!tables\n!columns lots\n!primarykeys lots\n!indexes lots\n!typeinfo\n!dbinfo\n");
        String lots = "'roastery','" + sample.schema() + "','lots',";
        assertThat(outcome.errors()).isEmpty();
        assertThat(outcome.lines())
                .anyMatch(line -> line.startsWith(lots + "'TABLE'"))
                .anyMatch(line -> line.startsWith(lots + "'price','8','DOUBLE'"))
                .anyMatch(line -> line.matches("getDriverName +legacyfmt.*"));
    }

    @Test
    void printsTheOtherTypes() throws IOException {
        assertThat(run(Sample.Q, "SELECT * FROM kinds;").lines())
                .contains("'true','-7','1.5','09:30:00.123','" + Sample.GUID
                        + "','09:30:00.123456789','2024-01-02 09:30:00.123456789','[1.5,2.0]'");
        assertThat(run(Sample.HYPER, "SELECT * FROM kinds;").lines())
                .contains(
                        "'true','09:30:00.123456','" + Sample.GUID
                                + "','1234567890123456789012345678.0123456789','2024-01-02 09:30:00.123456+00:00','P1Y2M3D','{\"a\":1}','\\x01ff'");
    }

    @Test
    void reportsARefusedWrite() throws IOException {
        Outcome outcome = run(Sample.SQLITE1, "DELETE FROM lots;");
        assertThat(outcome.status()).isEqualTo(SqlLine.Status.OTHER);
        assertThat(outcome.errors()).contains("read-only", "state=25006");
    }

    private Outcome run(Sample sample, String script) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        SqlLine sqlLine = new SqlLine();
        sqlLine.setOutputStream(out);
        sqlLine.setErrorStream(errors);
        Path file = Files.writeString(folder.resolve("script.sql"), script);
        String[] arguments = {
            "-u",
            sample.url(folder),
            "-n",
            "",
            "-p",
            "",
            "--isolation=TRANSACTION_NONE",
            "--outputformat=csv",
            "--silent=true",
            "-f",
            file.toString()
        };
        SqlLine.Status status = sqlLine.begin(arguments, InputStream.nullInputStream(), false);
        return new Outcome(status, out.toString(UTF_8).lines().toList(), errors.toString(UTF_8));
    }
}
