package org.legacyfmt.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.packages.PackageWriter;
import org.legacyfmt.testing.packages.SamplePackage;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

/** A copy that preserves times, such as {@code cp -p}, can change a file and neither its size nor its time. */
@DisabledOnOs(OS.WINDOWS)
class RewrittenFilesTest {
    private static final FileTime LONG_AGO = FileTime.from(Instant.parse("2020-01-01T00:00:00Z"));

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"q", "sqlite1", "package"})
    void theNextStatementSeesTheNewRows(String format) throws Exception {
        Path live = write(format, "old");
        Path next = write(format, "new");
        copyInPlace(live, live);
        try (Connection connection = connect(live)) {
            assertThat(rows(connection, "SELECT * FROM t")).containsExactly("old");

            copyInPlace(next, live);

            assertThat(rows(connection, "SELECT * FROM t")).containsExactly("new");
        }
    }

    private Path write(String format, String value) throws IOException {
        Path database = Files.createDirectory(folder.resolve(value));
        switch (format) {
            case "q" ->
                new QWriter(database).splayed("t", "v symbol").row(value).close();
            case "sqlite1" -> {
                try (Sqlite1Writer writer = new Sqlite1Writer(database)) {
                    writer.table("t", "v text").row(value);
                }
            }
            default ->
                new PackageWriter()
                        .method(PackageWriter.STORED)
                        .add(
                                "a.hyper",
                                SamplePackage.extract(
                                        writer -> writer.table("t", "v text").row(value)))
                        .write(database.resolve("a.twbx"));
        }
        return database;
    }

    private static void copyInPlace(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = to.resolve(from.relativize(file));
                assertThat(target).hasSize(Files.size(file));
                Files.setLastModifiedTime(Files.write(target, Files.readAllBytes(file)), LONG_AGO);
            }
        }
    }
}
