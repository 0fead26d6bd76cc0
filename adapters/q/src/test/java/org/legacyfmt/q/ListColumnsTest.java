package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.row;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.ElementType;
import org.legacyfmt.testing.q.Generation;
import org.legacyfmt.testing.q.QValue;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

class ListColumnsTest {
    private static final Map<String, String> AS_TEXT = Map.of("arrays", "text");

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"anymap", "nested", "flat"})
    void eachLayoutGivesTextArraysBytesAndJson(String name) {
        FormatTable table = Scans.table(TestDatabases.path("q/lists"), name);

        assertThat(table.definition().visibleColumns())
                .map(column -> column.nativeType() + ": " + column.type())
                .containsExactly(
                        "string: VARCHAR",
                        "float list: DOUBLE ARRAY",
                        "symbol list: VARCHAR ARRAY",
                        "byte list: VARBINARY",
                        "mixed: VARCHAR");
        assertThat(Scans.column(table, 0)).containsExactly("washed", "", "natural");
        assertThat(Scans.column(table, 1)).containsExactly(row(1.5, null), row(), row(2.0));
        assertThat(Scans.column(table, 2)).containsExactly(row("a", "b"), row(), row("b"));
        assertThat(Scans.column(table, 3)).containsExactly(new byte[] {1, -1}, new byte[0], new byte[] {0});
        assertThat(Scans.column(table, 4)).containsExactly("{\"bags\":3}", null, "[\"x\",1.5]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"anymap", "nested", "flat"})
    void theOptionGivesListsAsJson(String name) {
        FormatTable table = Scans.table(Scans.open(TestDatabases.path("q/lists"), AS_TEXT), name);

        assertThat(Scans.rows(table).get(0))
                .containsExactly("washed", "[1.5,null]", "[\"a\",\"b\"]", "[1,255]", "{\"bags\":3}");
    }

    @ParameterizedTest
    @EnumSource(names = {"V3", "V4"})
    void mixedItemsAreJson(Generation generation) {
        QValue ids = new QValue.Table(List.of("id"), List.of(QValue.vector(ElementType.LONG, 1, 2)));
        QValue names = new QValue.Table(List.of("name"), List.of(QValue.of(List.of("a\"b", ""))));
        new QWriter(root)
                .generation(generation)
                .splayed("t", "m mixed")
                .row("null")
                .row(new QValue.Atom(ElementType.SYMBOL, "s"))
                .row(new QValue.Atom(ElementType.LONG, null))
                .row(new QValue.Atom(ElementType.DATE, 0))
                .row(QValue.vector(ElementType.FLOAT, Double.POSITIVE_INFINITY, null))
                .row(ids)
                .row(new QValue.Dictionary(ids, names))
                .row(new QValue.Dictionary(QValue.vector(ElementType.INT, 1), QValue.of(List.of(true))))
                .row(new QValue.Primitive(5))
                .row(List.of())
                .close();

        assertThat(Scans.column(Scans.table(root, "t"), 0))
                .containsExactly(
                        "\"null\"",
                        "\"s\"",
                        null,
                        "\"2000-01-01\"",
                        "[\"Infinity\",null]",
                        "[{\"id\":1},{\"id\":2}]",
                        "[{\"id\":1,\"name\":\"a\\\"b\"},{\"id\":2,\"name\":\"\"}]",
                        "{\"keys\":[1],\"values\":[true]}",
                        "\"q function of type 101\"",
                        "[]");
    }

    @Test
    void aLambdaIsItsSource() {
        new QWriter(root)
                .flat("t", "f mixed", "n long")
                .row(new QValue.Lambda("{x+1}"), 7)
                .close();

        assertThat(Scans.rows(Scans.table(root, "t"))).containsExactly(row("\"{x+1}\"", 7L));
    }

    @Test
    void aColumnThatIsATableGivesOneObjectForEachRow() {
        String inner = "62 00 63 0b00 01000000 6100 0000 01000000 0400 02000000 0708";
        Folders.write(root.resolve("t"), Folders.hex("ff01 62 00 63 0b00 01000000 6300 0000 01000000" + inner));

        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly("{\"a\":7}", "{\"a\":8}");
    }

    @Test
    void emptyListsAndLettersDoNotDecideTheType() {
        QWriter db = new QWriter(root);
        db.partition("1", "t", "s mixed", "xs mixed")
                .row(List.of(), List.of())
                .row(new QValue.Atom(ElementType.CHAR, "a"), QValue.vector(ElementType.INT, 1))
                .close();
        db.partition("2", "t", "s mixed", "xs mixed").row(List.of(), List.of()).close();

        assertThat(Scans.rows(Scans.table(root, "t")))
                .containsExactly(row(1L, "", row()), row(1L, "a", row(1L)), row(2L, "", row()));
    }

    @Test
    void mixedItemsAreJsonInTextAndOtherListsGetTheirOwnColumn() {
        QWriter db = new QWriter(root);
        db.partition("1", "t", "s mixed", "xs mixed").row(5L, "five").close();
        db.partition("2", "t", "s string", "xs long list")
                .row("six", List.of(6))
                .close();

        assertThat(Scans.column(Scans.table(root, "t"), 1)).containsExactly("5", "six");
        assertThat(Scans.column(Scans.table(root, "t"), 2)).containsExactly(null, row(6L));
        assertThat(Scans.column(Scans.table(root, "t"), 3)).containsExactly("five", null);
        assertThat(Scans.column(Scans.table(Scans.open(root, AS_TEXT), "t"), 2)).containsExactly("\"five\"", "[6]");
    }

    @Test
    void nestedElementsMayStartLikeACompressedFile() {
        new QWriter(root)
                .generation(Generation.V3)
                .splayed("t", "s string")
                .row("kxzipped, or so it seems")
                .close();

        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly("kxzipped, or so it seems");
    }

    @ParameterizedTest
    @ValueSource(strings = {"anymap", "nested", "flat"})
    void longItemsComeInSmallBatches(String layout) {
        String text = "x".repeat(100_000);
        QWriter db = new QWriter(root).generation(layout.equals("nested") ? Generation.V3 : Generation.V4);
        (layout.equals("flat") ? db.flat("t", "s string") : db.splayed("t", "s string"))
                .rows(Collections.nCopies(10, List.of(text)))
                .close();
        FormatTable table = Scans.table(root, "t");
        List<Integer> sizes = new ArrayList<>();
        Scans.forEachBatch(table, ScanRequest.of(List.of(0)), batch -> sizes.add(batch.size()));

        assertThat(sizes).containsExactly(3, 3, 3, 1);
        assertThat(Scans.column(table, 0)).hasSize(10).containsOnly(text);
    }
}
