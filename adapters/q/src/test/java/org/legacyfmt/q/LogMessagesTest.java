package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.q.Logs.shownNames;
import static org.legacyfmt.q.Logs.shownRows;
import static org.legacyfmt.q.Logs.shownTypes;
import static org.legacyfmt.q.Logs.values;
import static org.legacyfmt.q.RandomValues.pick;
import static org.legacyfmt.testing.scan.Scans.row;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.q.ElementType;
import org.legacyfmt.testing.q.QLogWriter;
import org.legacyfmt.testing.q.QLogWriter.Publisher;
import org.legacyfmt.testing.q.QLogWriter.Shape;
import org.legacyfmt.testing.q.QValue;
import org.legacyfmt.testing.scan.Scans;

class LogMessagesTest {
    private static final Duration NINE = Duration.ofHours(9);

    private Path file;
    private QLogWriter log;

    @BeforeEach
    void begin(@TempDir Path folder) {
        file = folder.resolve("journal");
        log = new QLogWriter(file);
    }

    @Test
    void theBytesOfARealMessageGiveItsRow() {
        Folders.write(
                file,
                Folders.hex("ff01 0000 00000000  0000 03000000 f5 75706400 f5 747261646500 0000 03000000"
                        + "f0 0100000000000000 f5 42544300 f7 000000000000d03f"));

        assertThat(shownRows(Scans.table(file, "trade"))).containsExactly(row(Duration.ofNanos(1), "BTC", 0.25));
    }

    @Property(tries = 80, seed = "20240603", shrinking = ShrinkingMode.OFF)
    void randomTablesInMixedShapesReadBackInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> specs = new ArrayList<>(List.of("time timespan"));
        List<Supplier<Object>> generators = new ArrayList<>(List.of(() -> NINE.plusNanos(random.nextInt(9))));
        for (int column = random.nextInt(1, 5); column > 0; column--) {
            ElementType type = pick(List.of(ElementType.values()), random);
            boolean list = specs.size() > 1 && random.nextInt(3) == 0;
            specs.add("v" + column + " " + RandomValues.typeName(type) + (list ? " list" : ""));
            generators.add(() -> list ? RandomValues.vector(type, random) : RandomValues.nullable(type, random));
        }
        Folders.withTemporary(folder -> {
            Path path = folder.resolve("journal");
            List<List<Object>> expected = new ArrayList<>();
            try (QLogWriter writer = new QLogWriter(path)) {
                Publisher table = writer.table("t", specs.toArray(String[]::new));
                for (int batch = 0; batch < 8; batch++) {
                    List<List<Object>> rows = Stream.generate(
                                    () -> generators.stream().map(Supplier::get).toList())
                            .limit(batch == 0 ? 1 : pick(List.of(0, 1, 1, 2, 3, 3, 40, 2100), random))
                            .toList();
                    table.publish(pick(List.of(Shape.values()), random), rows);
                    writer.table("other", "n long", "s string").row(batch, "between");
                    expected.addAll(rows);
                }
            }
            RandomValues.compression(random).apply(path);
            boolean plain = Folders.read(path)[0] == (byte) 0xff;

            FormatSchema schema = Scans.snapshot(plain && random.nextBoolean() ? QLogWriter.gzip(path) : path);

            assertThat(Scans.tableNames(schema)).as("%s", specs).containsExactly("other", "t");
            assertThat(RandomValues.comparable(shownRows(Scans.table(schema, "t"))))
                    .isEqualTo(RandomValues.comparable(expected));
            assertThat(schema.unread()).isEmpty();
        });
    }

    @Test
    void eachRowTellsItsMessageAndFunction() {
        Publisher trade = log.table("t", "n long", "x float").row(1, 1.0);
        log.item(QValue.of("1+1")).function(QValue.of(".u.upd"));
        trade.publish(Shape.LIST_OF_ROWS, List.of(row(2, 2.0), row(3, 3.0)));
        log.function(new QValue.Lambda("{x insert y}"));
        trade.row(4, 4.0);

        FormatTable table = table("t");

        assertThat(shownNames(table)).containsExactly("c1", "c2");
        assertThat(values(table, "log_message")).containsExactly(1L, 3L, 3L, 4L);
        assertThat(values(table, "log_function")).containsExactly("upd", ".u.upd", ".u.upd", null);
        assertThat(values(table, "log_file")).containsOnly("journal");
    }

    @Test
    void aRowOfOneTypeIsAVector() {
        log.message("t", QValue.vector(ElementType.SYMBOL, "a", "b"))
                .message("t", QValue.vector(ElementType.SYMBOL, "c", null));

        assertThat(shownRows(table("t"))).containsExactly(row("a", "b"), row("c", null));
    }

    @Test
    void stringsThatCollapseToCharsStayInTheirColumn() {
        log.table("t", "n long", "note string").row(1, "one");
        log.table("t", "n long", "note char")
                .publish(Shape.COLUMNS, List.of(row(2, "a"), row(3, " ")))
                .row(4, "b");
        log.message("t", List.of(5L, List.of())).message("t", row(6L, null));

        assertThat(values(table("t"), "c2")).containsExactly("one", "a", " ", "b", "", null);
    }

    @Test
    void aRowMayStartWithAStringAndColumnsWithAnAtom() {
        log.table("named", "name string", "n long").row("abc", 1).row("", 2);
        log.message("ticks", List.of(7L, QValue.vector(ElementType.SYMBOL, "a", "b")));

        assertThat(shownRows(table("named"))).containsExactly(row("abc", 1L), row("", 2L));
        assertThat(shownRows(table("ticks"))).containsExactly(row(7L, "a"), row(7L, "b"));
    }

    @Test
    void dictionariesInAColumnComeAsJson() {
        QValue like = new QValue.Table(List.of("k"), List.of(QValue.vector(ElementType.LONG, 1, 2)));
        log.message("t", List.of(QValue.vector(ElementType.LONG, 1, 2), like))
                .message("t", List.of(3L, Map.of("z", 1.5)));

        assertThat(values(table("t"), "c2")).containsExactly("{\"k\":1}", "{\"k\":2}", "{\"z\":1.5}");
    }

    @Test
    void listsComeAsJsonIfAskedTo() {
        log.table("t", "n long", "book float list").row(1, List.of(1.5, 2.5));
        log.close();

        assertThat(values(Scans.table(Scans.snapshot(file, Map.of("arrays", "text")), "t"), "c2"))
                .containsExactly("[1.5,2.5]");
    }

    @Test
    void aBatchWithoutRowsGivesNoTypes() {
        log.message("t", List.of(List.of(), List.of())).message("t", List.of());
        log.table("t", "n long", "s symbol").row(1, "a");
        log.table("idle", "n long", "s symbol").publish(Shape.TABLE, List.of());

        assertThat(shownTypes(table("t"))).containsExactly("long", "symbol");
        assertThat(shownNames(table("idle"))).containsExactly("n", "s");
        assertThat(Scans.tableNames(Scans.snapshot(file))).containsExactly("idle", "t");
    }

    @Test
    void driftWidensWhereThatIsExact() {
        log.table("t", "n int", "x real", "at time", "l int list").row(1, 0.1f, NINE, List.of(1));
        log.table("t", "n long", "x float", "at timespan", "l float list")
                .row(1L << 40, 0.1, NINE.plusNanos(1), List.of(0.5));
        log.table("t", "n short", "x float", "at minute", "l int list").row(null, null, null, List.of());

        FormatTable table = table("t");

        assertThat(shownTypes(table)).containsExactly("long", "float", "timespan", "float list");
        assertThat(shownRows(table))
                .containsExactly(
                        row(1L, (double) 0.1f, NINE, List.of(1.0)),
                        row(1L << 40, 0.1, NINE.plusNanos(1), List.of(0.5)),
                        row(null, null, null, List.of()));
        assertThat(table.warnings()).isEmpty();
    }

    @Test
    void otherSignaturesGetTablesOfTheirOwn() {
        log.table("t", "s symbol", "n long").row("inexact", 1);
        log.table("t", "s symbol", "n float").row("most", 1.5).row("rows", 2.5);
        log.table("t", "s symbol", "d date", "n float").row("wider", 0, 1.5);
        log.table("t", "s char", "n float").row("c", 1.5);
        log.table("t_2", "n long", "m int").row(1, 2);

        assertThat(values(table("t"), "c1")).containsExactly("most", "rows");
        assertThat(values(table("t_2"), "c1")).containsExactly(1L);
        assertThat(values(table("t_3"), "c1")).containsExactly("inexact");
        assertThat(values(table("t_4"), "c1")).containsExactly("wider");
        assertThat(values(table("t_5"), "c1")).containsExactly("c");
        assertThat(table("t").warnings()).singleElement().asString().contains("t, t_3, t_4, t_5");
    }

    @Test
    void numbersThatTradePlacesAreNotDrift() {
        log.table("t", "size int", "price float").row(100, 1.5);
        log.table("t", "price float", "size int").row(2.5, 200);

        assertThat(shownRows(table("t"))).containsExactly(row(100L, 1.5));
        assertThat(shownRows(table("t_2"))).containsExactly(row(2.5, 200L));
    }

    @Test
    void namedColumnsMatchByName() {
        log.table("t", "bid float", "ask float").publish(Shape.TABLE, List.of(row(1.0, 2.0)));
        log.table("t", "ask float", "bid float").publish(Shape.TABLE, List.of(row(4.0, 3.0)));
        log.table("t", "high float", "low float").publish(Shape.TABLE, List.of(row(6.0, 5.0)));
        log.table("t", "either float", "way float").row(7.0, 8.0);

        assertThat(shownRows(table("t"))).containsExactly(row(1.0, 2.0), row(3.0, 4.0));
        assertThat(shownNames(table("t_2"))).containsExactly("high", "low");
        assertThat(shownNames(table("t_3"))).containsExactly("c1", "c2");
    }

    @Test
    void itemsWithoutRowsAreNamedAndTheWalkGoesOn() {
        log.item(QValue.of("1+1")).item(QValue.of(List.of()));
        log.message("t", List.of(QValue.vector(ElementType.LONG, 1, 2), QValue.vector(ElementType.LONG, 1)));
        log.table("t", "a long", "b int").row(1, 2);

        assertThat(shownRows(table("t"))).containsExactly(row(1L, 2L));
        assertThat(Scans.snapshot(file).unread())
                .map(Unread::within)
                .containsExactly("2 items, the first at byte 8", "1 item, at byte 23");
    }

    @Test
    void longValuesMakeShortBatches() {
        String text = "x".repeat(100_000);
        log.table("t", "n long", "note string").publish(Shape.COLUMNS, Collections.nCopies(20, row(1, text)));
        FormatTable table = table("t");

        List<Integer> sizes = new ArrayList<>();
        Scans.forEachBatch(table, ScanRequest.of(List.of(0, 1)), batch -> sizes.add(batch.size()));

        assertThat(sizes).allMatch(size -> size <= 3);
        assertThat(values(table, "c2")).hasSize(20).containsOnly(text);
    }

    private FormatTable table(String name) {
        log.close();
        return Scans.table(file, name);
    }
}
