package org.legacyfmt.q;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.q.storage.Contents;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.ElementType;
import org.legacyfmt.testing.q.Generation;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QValue;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/**
 * The other tests trust the writer. It earns that here, by making files of kdb+'s again from their values, byte for
 * byte but for the bytes that mean nothing to a reader. This needs the corpus beside the project.
 */
class QWriterFidelityTest {
    private static final Path CORPUS = TestDatabases.projectRoot().resolveSibling("shared/corpus/q");
    private static final int PAGE = 4096;

    @TempDir
    Path copy;

    @BeforeEach
    void needsTheCorpus() {
        assumeTrue(Files.isDirectory(CORPUS));
    }

    @ParameterizedTest
    @CsvSource({
        "dolphin-alltypes/splayedTable, V4",
        "mortals-db/2015.01.01/t, V3_6",
        "course-anymap/tab, V4",
        "course-anymap/exSplay, V4",
        "notes-own-sym/tradesDir, V4",
        "torq-strings/2020.03.16/configtable, V3"
    })
    void splayedTables(String name, Generation generation) throws IOException {
        Path real = CORPUS.resolve(name);
        FormatTable table = table(real);
        writerBeside(real)
                .generation(generation)
                .splayed("t", specs(table))
                .rows(Scans.rows(table))
                .close();

        for (Column column : table.definition().visibleColumns()) {
            for (String file : List.of(column.name(), column.name() + "#")) {
                if (Files.exists(real.resolve(file))) {
                    assertThat(copy.resolve("t").resolve(file)).hasSameBinaryContentAs(real.resolve(file));
                }
            }
        }
        assertThat(Contents.of(copy.resolve("t/.d"))).isEqualTo(Contents.of(real.resolve(".d")));
    }

    @ParameterizedTest
    @CsvSource({
        "course-flat/flatT, 0",
        "course-flat/flatsector, 1",
        "notes-own-sym/tradesfile, 0",
        "dremio-stocks/daily, 0"
    })
    void flatTables(String name, int keyCount) throws IOException {
        Path real = CORPUS.resolve(name);
        FormatTable table = table(real);
        writerBeside(real)
                .keyed("t", keyCount, specs(table))
                .rows(Scans.rows(table))
                .close();

        assertThat(copy.resolve("t")).hasSameBinaryContentAs(real);
    }

    @Test
    void domains() {
        QWriter db = new QWriter(copy);
        db.splayed("t", "s symbol")
                .row("oracle")
                .row("microsoft")
                .row("google")
                .row("ibm")
                .close();
        db.splayed("u", "s symbol").row("msft").row("ibm").row("goog").close();

        assertThat(copy.resolve("sym")).hasSameBinaryContentAs(CORPUS.resolve("mortals-db/sym"));
    }

    @Test
    void version2Columns() throws IOException {
        Path real = CORPUS.resolve("qspec-v2-splayed/aTable/a");
        rewriteColumn(real, Generation.V2, Compression.NONE);

        assertSameBut(real, "t/a", offset -> offset >= 2 && offset < 8);
    }

    @ParameterizedTest
    @CsvSource({
        "torq-crypto/2019.08.29/zb/bid, V3, 65536, 2, 9",
        "torq-ipc/2015.01.07/trade/size, V3, 65536, 1, 0",
        "torq-ipc/2015.01.07/trade/price, V3, 65536, 1, 0"
    })
    void compressedColumns(String name, Generation generation, int blockSize, int algorithm, int level)
            throws IOException {
        Path real = CORPUS.resolve(name);
        rewriteColumn(real, generation, new Compression(blockSize, algorithm, level));

        byte[] expected = Files.readAllBytes(real);
        long blocks = ByteBuffer.wrap(expected).order(LITTLE_ENDIAN).getLong(expected.length - 8);
        int formatVersion = expected.length - 40 - 8 * (int) blocks;
        expected[formatVersion] = 3;
        assertThat(Arrays.mismatch(Files.readAllBytes(copy.resolve("t").resolve(real.getFileName())), expected))
                .isEqualTo(-1);
    }

    @Test
    void lz4() {
        Path real = CORPUS.resolve("kola-lz4/t");
        FormatTable table = table(real);
        new QWriter(copy)
                .compression(new Compression(65536, 4, 6))
                .flat("t", specs(table))
                .rows(Scans.rows(table))
                .close();

        assertThat(copy.resolve("t")).hasSameBinaryContentAs(real);
    }

    @ParameterizedTest
    @CsvSource({
        "dremio-stocks/2013.05.01/trade/sym, V3_6, 4096, 8",
        "torq-crypto/2019.08.29/exchange_top/sym, V3, 24, 4",
        "dolphin-market/2022.06.17/Daily/limitupdown, V4, 4096, 8",
        "dolphin-market/2022.06.17/Syms/sym, V4, 4096, 8"
    })
    void attributesButForTheirHashTables(String name, Generation generation, int header, int width) throws IOException {
        Path real = CORPUS.resolve(name);
        List<Object> values = rewriteColumn(real, generation, Compression.NONE);

        byte[] bytes = Contents.of(real);
        int attribute = bytes[header - 13];
        int distinct = new HashSet<>(values).size();
        int end = header + values.size() * width;
        int index = width == 8 ? end + 8 : (end + 7) / 8 * 8;
        int rowNumbers = bytes.length - (attribute == 4 ? 16 + 8 * values.size() : 0);
        int boundaries = rowNumbers - 16 - 8 * (distinct + 1);
        // The first byte of each header is its size class in q's memory, and the fifth a reference count.
        Set<Integer> internal = Set.of(index, index + 4, boundaries, rowNumbers);
        assertSameBut(
                real,
                "t/" + real.getFileName(),
                offset -> attribute == 2
                        ? offset >= end
                        : internal.contains(offset)
                                || (offset >= end && offset < index)
                                || (offset >= index + 16 + distinct * width && offset < boundaries));
    }

    @Test
    void anymapsOfDictionaries() {
        QValue reals = QValue.vector(ElementType.REAL, 2, 4);
        new QWriter(copy)
                .splayed("t", "m mixed")
                .row(dictionary("a", "b", QValue.vector(ElementType.LONG, 1, 2)))
                .row(dictionary("d", "e", QValue.vector(ElementType.LONG, 2, 3)))
                .row(dictionary("e", "c", QValue.vector(ElementType.FLOAT, 2, 3)))
                .row(reals)
                .close();

        for (String suffix : List.of("", "#", "##")) {
            assertThat(copy.resolve("t/m" + suffix))
                    .hasSameBinaryContentAs(CORPUS.resolve("course-anymap/symbolAnyMap" + suffix));
        }
    }

    @Test
    void anymapsOfAtomsAndLongVectors() {
        List<Long> longest = new ArrayList<>(Collections.nCopies(30, 1L));
        longest.set(1, 2L);
        new QWriter(copy)
                .splayed("t", "d mixed")
                .row(QValue.vector(ElementType.LONG, 1, 2, 3))
                .row(4L)
                .row(0L)
                .row(new QValue.Elements(ElementType.LONG, longest))
                .close();

        for (String file : List.of("d", "d#")) {
            assertThat(copy.resolve("t/" + file))
                    .hasSameBinaryContentAs(CORPUS.resolve("dolphin-market/intArrayVector/" + file));
        }
    }

    @Test
    void anymapsOfFloatLists() {
        Path real = CORPUS.resolve("bitmex-book/2022.03.25/bitmexbook");
        FormatTable table = table(real);
        try (QTableWriter writer = new QWriter(copy).splayed("t", "bids float list")) {
            for (Object prices : Scans.column(table, position(table, "bids"))) {
                writer.row(prices.equals(List.of()) ? QValue.of(prices) : prices);
            }
        }

        assertThat(copy.resolve("t/bids")).hasSameBinaryContentAs(real.resolve("bids"));
        // Bytes 4 to 7 of a long item are a reference count.
        byte[] items = Contents.of(real.resolve("bids#"));
        assertSameBut(
                real.resolve("bids#"),
                "t/bids#",
                offset -> offset > PAGE && offset % 16 / 4 == 1 && items[offset & -16] == (byte) 0xfb);
    }

    private static QValue dictionary(String first, String second, QValue values) {
        return new QValue.Dictionary(QValue.vector(ElementType.SYMBOL, first, second), values);
    }

    private List<Object> rewriteColumn(Path real, Generation generation, Compression compression) throws IOException {
        FormatTable table = table(real.getParent());
        int position = position(table, real.getFileName().toString());
        List<Object> values = Scans.column(table, position);
        writerBeside(real)
                .generation(generation)
                .compression(compression)
                .splayed("t", specs(table)[position])
                .rows(Lists.transform(values, Scans::row))
                .close();
        return values;
    }

    private void assertSameBut(Path real, String written, IntPredicate meaningless) {
        byte[] expected = Contents.of(real);
        byte[] actual = Contents.of(copy.resolve(written));
        assertThat(actual.length).isEqualTo(expected.length);
        assertThat(IntStream.range(0, expected.length)
                        .filter(offset -> actual[offset] != expected[offset] && !meaningless.test(offset))
                        .findFirst())
                .isEmpty();
    }

    /** A writer that starts from the real database's symbols, as their order depends on its history. */
    private QWriter writerBeside(Path real) throws IOException {
        for (Path folder = real; !folder.equals(CORPUS); folder = folder.getParent()) {
            if (Files.exists(folder.resolve("sym")) && Contents.of(folder.resolve("sym"))[2] == 11) {
                Files.write(copy.resolve("sym"), Contents.of(folder.resolve("sym")));
            }
        }
        return new QWriter(copy);
    }

    private static FormatTable table(Path path) {
        return Scans.table(path, path.getFileName().toString());
    }

    private static int position(FormatTable table, String column) {
        return Lists.transform(table.definition().visibleColumns(), Column::name)
                .indexOf(column);
    }

    private static String[] specs(FormatTable table) {
        return table.definition().visibleColumns().stream()
                .map(column -> column.name() + " " + column.nativeType()
                        + (column.remarks().startsWith("enumerated") ? " in sym" : "")
                        + (column.remarks().endsWith("#)")
                                ? column.remarks().replaceAll(".*?(\\w+) \\(.#\\)", " $1")
                                : ""))
                .toArray(String[]::new);
    }
}
