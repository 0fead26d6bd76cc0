package org.legacyfmt.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.testing.hyper.HyperWriter;

class NameResolutionTest {
    @TempDir
    private Path folder;

    private Connection connection;

    /** Each table's one value is its full name. */
    @BeforeEach
    void connectToTwoCatalogs() throws SQLException {
        write(
                "a",
                "public.t",
                "public.T",
                "public.Mixed",
                "public.ab",
                "public.AB",
                "Extract.Extract",
                "s.twice",
                "b.x");
        write("b", "public.t", "public.only_b", "public.x", "public.twice", "s.deep", "s.t");
        connection = connect(folder);
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @CsvSource({
        "t, a.public.t",
        "T, a.public.T",
        "MIXED, a.public.Mixed",
        "'\"mixed\"', a.public.Mixed",
        "Extract, a.Extract.Extract",
        "only_b, b.public.only_b",
        "s.twice, a.s.twice",
        "b.t, b.public.t",
        "b.deep, b.s.deep",
        "s.deep, b.s.deep",
        "b.x, a.b.x",
        "B.PUBLIC.X, b.public.x"
    })
    void findsTheTableThatANameMeans(String name, String table) throws SQLException {
        assertThat(select(name)).containsExactly(table);
    }

    @Test
    void anAmbiguousNameListsItsTables() {
        assertFails("42702", () -> select("twice"))
                .hasMessageContainingAll("\"a\".\"s\".\"twice\"", "\"b\".\"public\".\"twice\"");
        assertFails("42702", () -> select("Ab")).hasMessageContainingAll("\"ab\"", "\"AB\"");
    }

    @Test
    void anUnknownNameGetsTheNearest() {
        assertFails("42P01", () -> select("mixd")).hasMessageContaining("did you mean \"Mixed\"");
        assertFails("42P01", () -> select("a.only_b")).hasMessageContaining("\"b\".\"public\".\"only_b\"");
        assertFails("42P01", () -> select("information_schema.tabels")).hasMessageContaining("\"tables\"");
        assertFails("3D000", () -> select("c.public.t")).hasMessageContaining("no catalog \"c\"");
    }

    @Test
    void theCurrentCatalogAndSchemaCanBeChanged() throws SQLException {
        assertThat(select("t")).containsExactly("a.public.t");
        connection.setCatalog("B");
        assertThat(select("t")).containsExactly("b.public.t");
        connection.setSchema("S");
        assertThat(select("t")).containsExactly("b.s.t");
        assertFails("3D000", () -> connection.setCatalog("c"));
        assertFails("3F000", () -> connection.setSchema("Extract"));
        assertThat(connection.getCatalog() + "." + connection.getSchema()).isEqualTo("b.s");
    }

    @Test
    void aLostCatalogFailsOnlyTheNamesThatCouldMeanIt() throws Exception {
        Files.delete(folder.resolve("a.hyper"));
        assertThat(select("b.t")).containsExactly("b.public.t");
        assertFails("58030", () -> select("t")).hasMessageContaining("a.hyper");
    }

    private List<String> select(String name) throws SQLException {
        return rows(connection, "SELECT * FROM " + name);
    }

    private void write(String catalog, String... tables) {
        try (HyperWriter writer = new HyperWriter(folder.resolve(catalog + ".hyper"))) {
            for (String table : tables) {
                int dot = table.indexOf('.');
                writer.schema(table.substring(0, dot))
                        .table(table.substring(dot + 1), "name text")
                        .row(catalog + "." + table);
            }
        }
    }
}
