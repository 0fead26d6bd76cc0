package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.Queries;

class ContentsIT {
    private static JarFile jar;
    private static List<String> files;

    @BeforeAll
    static void open() throws IOException {
        jar = new JarFile(PackagedJar.PATH.toFile());
        files = jar.stream()
                .filter(entry -> !entry.isDirectory())
                .map(JarEntry::getName)
                .toList();
    }

    @AfterAll
    static void close() throws IOException {
        jar.close();
    }

    @Test
    void isUnder40Megabytes() throws IOException {
        assertThat(Files.size(PackagedJar.PATH)).isLessThan(40_000_000);
    }

    @Test
    void everythingIsRelocated() {
        assertThat(files)
                .filteredOn(name -> !name.matches("org/legacyfmt/.*|META-INF/(licenses/.*|MANIFEST.MF)"))
                .allMatch(name ->
                        name.matches("META-INF/services/(org\\.legacyfmt\\..*|java\\.sql\\.Driver|.*\\.JdbcDialect)"));
    }

    @Test
    void holdsNoNativeCode() {
        assertThat(files).noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib|exe)"));
    }

    @Test
    void holdsNoHadoop() {
        assertThat(files).noneMatch(name -> name.contains("org/apache/hadoop/"));
    }

    @Test
    void holdsNoCompiler() {
        assertThat(files).noneMatch(name -> name.contains("codehaus/janino/"));
    }

    @Test
    void offersOurDriverAlone() throws IOException {
        assertThat(text("META-INF/services/java.sql.Driver").lines())
                .containsExactly("org.legacyfmt.jdbc.LegacyDriver");
    }

    @Test
    void isAnAutomaticModule() {
        assertThat(ModuleFinder.of(PackagedJar.PATH).findAll())
                .extracting(module -> module.descriptor().name())
                .containsExactly("org.legacyfmt.jdbc");
    }

    @Test
    void carriesItsLibrariesNotices() throws IOException {
        assertThat(text("META-INF/licenses/THIRD-PARTY.txt")).contains("ICU4J", "Janino");
        assertThat(files)
                .anyMatch(name -> name.matches("META-INF/licenses/calcite-core.*/NOTICE"))
                .anyMatch(name -> name.matches("META-INF/licenses/slf4j-api.*/LICENSE.txt"));
    }

    @Test
    void reportsTheVersionThatWasBuilt() throws IOException, SQLException {
        try (Connection connection = Queries.connect("demo/shop")) {
            assertThat(connection.getMetaData().getDriverVersion())
                    .isEqualTo(jar.getManifest().getMainAttributes().getValue("Implementation-Version"));
        }
    }

    private static String text(String name) throws IOException {
        return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), StandardCharsets.UTF_8);
    }
}
