package org.legacyfmt.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;
import static org.legacyfmt.testing.Queries.url;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.Option;
import org.legacyfmt.jdbc.LegacyDriver;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;

class OptionsTest {
    private static final Path SHOP = TestDatabases.path("demo/shop");
    private static final AtomicBoolean CANARY_LOADED = new AtomicBoolean();

    static final class Canary {
        static {
            CANARY_LOADED.set(true);
        }

        private Canary() {}
    }

    @Test
    void aMisspeltOptionInTheUrlGetsTheNearestName() {
        assertFails("08001", () -> connect(SHOP, "memorylimt=1g")).hasMessageContaining("did you mean \"memoryLimit\"");
    }

    @ParameterizedTest
    @CsvSource({
        "threads=0, from 1 to",
        "threads=many, from 1 to",
        "memoryLimit=lots, 512MB",
        "memoryLimit=0, 512MB",
        "charset=klingon, ISO-8859-1",
        "geography=svg, wkt or bytes",
        "tempDirectory=no/such/folder, folder that exists"
    })
    void aBadValueIsRefusedWhateverTheFormat(String option, String advice) {
        assertFails("08001", () -> connect(SHOP, option))
                .hasMessageContainingAll(option.substring(0, option.indexOf('=')), advice);
    }

    @ParameterizedTest
    @CsvSource({"4096, 4096", "64k, 65536", "512MB, 536870912", "1.5 GiB, 1610612736", "2G, 2147483648"})
    void readsSizes(String text, long bytes) {
        Options options = new Options(Map.of("MEMORYLIMIT", text), new Properties());
        assertThat(options.engineSettings().memoryLimit()).isEqualTo(bytes);
    }

    @Test
    void propertiesMayHoldStrayKeysBlanksAndNumbersAndTheUrlWins() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("user", "ada", "path", "/x", "charset", "", "threads", 3, "types", "text"));
        assertThat(new Options(Map.of(), properties).engineSettings().threads()).isEqualTo(3);

        String price = "SELECT data_type FROM information_schema.columns WHERE column_name = 'price'";
        try (Connection text = DriverManager.getConnection(url(SHOP), properties);
                Connection typed = DriverManager.getConnection(url(SHOP, "types=AUTO"), properties)) {
            assertThat(rows(text, price)).singleElement().asString().startsWith("VARCHAR");
            assertThat(rows(typed, price)).containsExactly("DECIMAL(6,2)");
        }
    }

    @Test
    void arraysThatSqlComputesBecomeTextToo() throws SQLException {
        try (Connection connection = connect(SHOP, "arrays=text");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT ARRAY[id, NULL] FROM products WHERE id = 3")) {
            assertThat(result.getMetaData().getColumnType(1)).isEqualTo(Types.VARCHAR);
            assertThat(result.next()).isTrue();
            assertThat(result.getObject(1)).isEqualTo("[3,null]");
        }
    }

    @Test
    void propertyInfoListsEveryOptionEvenForAHalfTypedUrl() throws SQLException {
        DriverPropertyInfo[] infos = new LegacyDriver().getPropertyInfo("jdbc:legacyfmt:{file};types=text", null);
        assertThat(infos)
                .extracting(info -> info.name + "=" + info.value)
                .containsExactlyInAnyOrder(
                        "attach.<name>=null",
                        "charset=UTF-8",
                        "types=text",
                        "geography=wkt",
                        "collation=stored",
                        "names=shown",
                        "arrays=native",
                        "segments=null",
                        "sym=null",
                        "schema=null",
                        "timeZones=native",
                        "threads=null",
                        "memoryLimit=null",
                        "tempDirectory=null");
        assertThat(infos).allSatisfy(info -> assertThat(info.description).isNotBlank());
        assertThat(new LegacyDriver().getPropertyInfo("jdbc:legacyfmt:x;thr=1", null))
                .hasSameSizeAs(infos);
    }

    @Test
    void theManualListsEveryOption() throws IOException {
        String page = Files.readString(TestDatabases.projectRoot().resolve("docs/connecting.md"));
        assertThat(Options.ALL).allSatisfy(option -> assertThat(page).contains("| `" + option.name() + "` |"));
    }

    @Test
    void temporaryFilesGoToTheirFolderAndAreRemovedOnClose(@TempDir Path temp) throws Exception {
        try (Connection connection = connect("hyper/large-cases.zip", "tempDirectory=" + temp)) {
            assertThat(connection.getSchema()).isNotEmpty();
            assertThat(Leftovers.list(temp)).hasSize(1);
        }
        assertFails("08001", () -> connect("hyper/large-cases.zip", "tempDirectory=" + temp, "attach.x=missing"));
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void noOptionLoadsAClass() throws SQLException {
        String canary = OptionsTest.class.getName() + "$Canary";
        Properties calcite = new Properties();
        for (String key : new String[] {"schemaFactory", "typeSystem", "parserFactory", "metaTableFactory", "fun"}) {
            calcite.setProperty(key, canary);
            assertFails("08001", () -> connect(SHOP, key + "=" + canary)).hasMessageContaining("no option");
        }
        calcite.setProperty("model", "inline:{schemas:[{name:'x',type:'custom',factory:'" + canary + "'}]}");
        try (Connection connection = DriverManager.getConnection(url(SHOP), calcite)) {
            assertThat(rows(connection, "SELECT count(*) FROM products")).containsExactly("12");
        }
        for (Option option : Options.ALL) {
            assertFails("08001", () -> connect(SHOP, option.name() + "=" + canary, "attach.stop=missing"));
        }
        assertThat(CANARY_LOADED).isFalse();
    }

    @Test
    void timeZonesAsTextChangesWhatToolsSeeButNotWhatSqlDoes(@TempDir Path folder) throws SQLException {
        try (HyperWriter writer = new HyperWriter(folder.resolve("zoned.hyper"))) {
            writer.table("t", "seen timestamptz").row(LocalDateTime.of(2024, 1, 2, 9, 30));
        }
        try (Connection connection = connect(folder, "timeZones=text");
                Statement statement = connection.createStatement()) {
            assertThat(rows(connection.getMetaData().getColumns(null, null, "t", "%"), "TYPE_NAME"))
                    .containsExactly("VARCHAR");
            ResultSet result = statement.executeQuery("SELECT seen FROM t WHERE seen = '2024-01-02 11:30:00+02:00'");
            assertThat(result.getMetaData().getColumnTypeName(1)).isEqualTo("VARCHAR");
            assertThat(result.next()).isTrue();
            assertThat(result.getObject(1)).isEqualTo("2024-01-02 09:30:00+00:00");
        }
    }
}
