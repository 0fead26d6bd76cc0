package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

class StandaloneIT {
    @ParameterizedTest
    @MethodSource("org.legacyfmt.jar.PackagedJar#jdks")
    void worksAloneAndInSilence(Path jdk, @TempDir Path temp) throws Exception {
        Path folder = Files.createDirectory(temp.resolve("some where"));
        Path jar = Files.copy(PackagedJar.PATH, folder.resolve("copy.jar"));
        Path probe = Path.of(
                Probe.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Map<String, Compression> codecs =
                Map.of("lz4", Compression.LZ4, "snappy", Compression.SNAPPY, "zstd", Compression.ZSTD);
        codecs.forEach((name, compression) -> {
            try (QTableWriter table = new QWriter(folder.resolve("packed"))
                    .compression(compression)
                    .splayed(name, "x long")) {
                for (int row = 0; row < 10_000; row++) {
                    table.row(row % 10);
                }
            }
        });

        Outcome outcome = PackagedJar.java(
                jdk,
                folder,
                "",
                // What --sun-misc-unsafe-memory-access=deny sets, in a form that older JVMs ignore.
                "-Dsun.misc.unsafe.memory.access=deny",
                "-cp",
                jar + File.pathSeparator + probe,
                Probe.class.getName(),
                Queries.url(TestDatabases.path("demo"), "attach.packed=packed"),
                "SELECT count(*) FROM orders JOIN products ON id = product_id WHERE origin IN (SELECT sym FROM trade)",
                "SELECT count(DISTINCT region = 'WEST') FROM orders",
                "SELECT sum(x) FROM (SELECT x FROM lz4 UNION ALL SELECT x FROM snappy UNION ALL SELECT x FROM zstd) t");

        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out().lines()).containsExactly("2000", "2", "135000", "org.legacyfmt.jdbc.LegacyDriver");
        assertThat(outcome.exitCode()).isZero();
    }
}
