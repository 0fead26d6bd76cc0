package org.legacyfmt.q;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.row;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.Generation;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;

class QTypesTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"splayed", "flat"})
    void allTypesHaveTheirSqlTypeAndValue(String name) {
        FormatTable table = Scans.table(TestDatabases.path("q/all-types"), name);
        List<List<Object>> rows = Scans.rows(table);
        List<String> shown = new ArrayList<>();
        for (Column column : table.definition().visibleColumns()) {
            int position = shown.size();
            shown.add(column.nativeType() + " " + column.type() + " "
                    + Lists.transform(
                            rows,
                            row -> row.get(position) == null
                                    ? null
                                    : ValueText.format(column.type(), row.get(position))));
        }

        assertThat(shown)
                .containsExactly(
                        "boolean BOOLEAN [true, false, false]",
                        "guid UUID [00112233-4455-6677-8899-aabbccddeeff, 00112233-4455-6677-8899-aabbccddeeff, null]",
                        "byte SMALLINT [255, 0, 0]",
                        "short SMALLINT [2, -2, null]",
                        "int INTEGER [3, -3, null]",
                        "long BIGINT [4, -4, null]",
                        "real REAL [1.5, -1.5, null]",
                        "float DOUBLE [2.25, -2.25, null]",
                        "char VARCHAR [x, y, null]",
                        "symbol VARCHAR [café, tea, null]",
                        "timestamp TIMESTAMP(9) [2024-01-02 09:30:00.123456789, 1999-12-31 23:59:59.999999999, null]",
                        "month DATE [2024-01-01, 1999-12-01, null]",
                        "date DATE [2024-01-02, 1999-12-31, null]",
                        "datetime TIMESTAMP(3) [2024-01-02 09:30:00.123, 1999-12-31 12:00:00, null]",
                        "timespan INTERVAL DAY TO SECOND(9) [09:30:00.123456789, -00:00:00.000000001, null]",
                        "minute TIME(0) [09:30:00, -00:01:00, null]",
                        "second TIME(0) [09:30:00, -00:00:01, null]",
                        "time TIME(3) [09:30:00.123, -00:00:00.001, null]");
    }

    @Test
    void infinitiesKeepTheirPlaceInTheOrder() {
        new QWriter(root)
                .splayed("t", "d date", "m month", "z datetime")
                .row(Integer.MAX_VALUE, Integer.MAX_VALUE, Double.POSITIVE_INFINITY)
                .row(-Integer.MAX_VALUE, -Integer.MAX_VALUE, Double.NEGATIVE_INFINITY)
                .close();
        LocalDate last = LocalDate.ofEpochDay(Integer.MAX_VALUE);
        LocalDateTime epoch = LocalDateTime.of(2000, 1, 1, 0, 0);
        Duration longest = Duration.ofMillis(Long.MAX_VALUE);

        assertThat(Scans.rows(Scans.table(root, "t")))
                .containsExactly(
                        row(last, last, epoch.plus(longest)),
                        row(
                                epoch.toLocalDate().minusDays(Integer.MAX_VALUE),
                                LocalDate.ofEpochDay(Integer.MIN_VALUE),
                                epoch.minus(longest)));
    }

    @Test
    void everyCompressionAlgorithmGivesTheSameRows() {
        List<List<Object>> expected = LongStream.range(0, 1000)
                .mapToObj(n -> row(n / 10, "lot " + n % 7))
                .toList();

        assertThat(Scans.snapshot(Scans.open(TestDatabases.path("q/codecs"))).formatTables())
                .hasSize(6)
                .allSatisfy(table -> assertThat(Scans.rows(table)).isEqualTo(expected));
    }

    @Test
    void aZstdFrameMayAskForAHugeWindow() {
        new QWriter(root).splayed("t", "c long").close();
        // The frame is what `zstd --ultra -22` makes of a stream: it has no size, and a window of 128 MiB.
        Folders.write(
                root.resolve("t/c"),
                Folders.hex("6b787a6970706564"
                        + "28b52ffd0088a5000038fe2007000102030400dc9d5440be37631cc802"
                        + "03000000 05160000 0001000000000000 2500000000000000 0000020000000000"
                        + "1d000000 05000000 0100000000000000"));

        assertThat(Scans.column(Scans.table(root, "t"), 0))
                .isEqualTo(LongStream.range(0, 30).mapToObj(n -> n % 3 + 1).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"s", "ab", "exactly9x", "exactly10x", "a_rather_long_domain"})
    void thirtyTwoBitEnumerationsTakeDomainsOfAnyLength(String domain) {
        new QWriter(root)
                .generation(Generation.V3)
                .splayed("t", "c symbol in " + domain + " parted")
                .row("a")
                .row("")
                .row((Object) null)
                .close();

        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly("a", null, null);
    }

    @Test
    void enumerationsShareOneDictionaryAcrossPartitionsAndStatements() throws IOException {
        Path copy = TestDatabases.copy("q/three-days", root);
        Folders.age(copy);
        Database database = Scans.open(copy, new KeepingCache());
        Set<FlatVector> dictionaries = new HashSet<>();
        for (int statement = 0; statement < 2; statement++) {
            Scans.forEachBatch(
                    Scans.table(database, "trade"),
                    ScanRequest.of(List.of(2)),
                    batch -> dictionaries.add(((DictionaryVector) batch.column(0)).dictionary()));
        }

        assertThat(dictionaries).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(Generation.class)
    void linksAreRowNumbers(Generation generation) {
        QWriter db = new QWriter(root).generation(generation);
        db.keyed("farm", 1, "id long", "name symbol").row(7, "a").close();
        db.partition("2024.01.02", "lot", "n long").row(1).close();
        db.partition("2024.01.02", "t", "f link to farm", "l link to lot")
                .row(0, null)
                .close();
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.rows(table)).containsExactly(row(LocalDate.of(2024, 1, 2), 0L, null));
        assertThat(table.definition().visibleColumns().get(1))
                .isEqualTo(new Column("f", DataType.BIGINT, true, "long", "row number in farm"));
    }

    @ParameterizedTest
    @CsvSource({
        "symbol, splayed",
        "symbol, flat",
        "string, splayed",
        "string, flat",
        "char, splayed",
        "symbol list, splayed"
    })
    void textIsDecodedStrictlyInTheCharset(String type, String form) {
        QWriter db = new QWriter(root).charset(ISO_8859_1);
        Object value = type.endsWith("list") ? List.of("é") : "é";
        (form.equals("flat") ? db.flat("t", "c " + type) : db.splayed("t", "c " + type))
                .row(value)
                .close();

        assertFault(() -> Scans.rows(Scans.table(root, "t")), Fault.BAD_VALUE, "table t", "column c", "charset");
        assertThat(Scans.column(Scans.table(Scans.open(root, Map.of("charset", "ISO-8859-1")), "t"), 0))
                .containsExactly(value);
    }

    @Test
    void aMalformedSymbolHarmsOnlyColumnsThatUseIt() {
        QWriter db = new QWriter(root).charset(ISO_8859_1);
        db.splayed("latin", "s symbol").row("é").close();
        db.splayed("t", "s symbol").row("plain").close();

        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly("plain");
    }

    @Test
    void keysAndAttributesAreInTheDefinition() {
        Database database = Scans.open(TestDatabases.path("q/three-days"));
        TableDefinition trade = Scans.table(database, "trade").definition();

        assertThat(Scans.table(database, "origin").definition().primaryKey()).containsExactly("sym");
        assertThat(trade.indexes())
                .containsExactly(new TableDefinition.Index("trade_sym_parted", List.of("sym"), false));
        assertThat(trade.visibleColumns())
                .map(Column::remarks)
                .containsExactly("partition column", "", "enumerated over sym; parted (p#)", "", "");
        assertThat(trade.remarks()).isEqualTo("partitioned by date");
    }

    @Test
    void repeatedNamesInAFlatTableAreSetApart() {
        new QWriter(root).keyed("t", 1, "a long", "a long").row(1, 2).close();
        FormatTable table = Scans.table(root, "t");

        assertThat(table.definition().visibleColumns()).map(Column::name).containsExactly("a", "a1");
        assertThat(Scans.rows(table)).containsExactly(row(1L, 2L));
    }

    @Test
    void aColumnBeyondTwoGibibytesIsReadAtItsEnd() throws IOException {
        long rows = (1L << 29) + 5;
        new QWriter(root).splayed("t", "n long sorted").close();
        try (RandomAccessFile sparse = new RandomAccessFile(root.resolve("t/n").toFile(), "rw")) {
            sparse.seek(16 + (rows - 1) * Long.BYTES);
            sparse.writeLong(Long.reverseBytes(42));
        }
        FormatTable table = Scans.table(root, "t");

        assertThat(table.estimatedRows()).isEqualTo(rows);
        assertThat(Scans.rows(table, Map.of(0, ColumnFilter.above(0L, false)))).containsExactly(row(42L));
    }
}
