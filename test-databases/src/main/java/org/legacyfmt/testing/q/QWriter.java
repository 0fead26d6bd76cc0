package org.legacyfmt.testing.q;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes a q database, or adds to one.
 *
 * <pre>{@code
 * QWriter db = new QWriter(folder).compression(Compression.LZ4);
 * try (QTableWriter trade = db.partition("2024.01.02", "trade", "time timespan", "sym symbol parted", "price float")) {
 *     trade.row(Duration.ofHours(9), "BRA", 4.25);
 * }
 * db.splayed("origins", "code symbol", "country string").row("BRA", "Brazil").close();
 * }</pre>
 *
 * <p>A column is its name, its type and perhaps an attribute: {@code sorted}, {@code unique}, {@code parted} or
 * {@code grouped}. The types are
 *
 * <ul>
 *   <li>those of {@link ElementType} in lower case, which says what values each takes;
 *   <li>any of them followed by {@code list}, for a {@code List} in each row; {@code byte list} also takes {@code byte[]};
 *   <li>{@code string}, which cannot be null, and {@code mixed}, for whatever {@link QValue#of} takes;
 *   <li>{@code symbol in NAME}, an enumeration, which a symbol outside a flat table is by default, over {@code sym};
 *       {@code symbol plain} is none;
 *   <li>{@code link to TABLE}, for row numbers.
 * </ul>
 *
 * <p>Splayed and partitioned rows stream to disk, so a table may be larger than the heap.
 */
public final class QWriter {
    private final Path root;
    private final Map<String, SymbolFile> domains = new HashMap<>();
    private Generation generation = Generation.V4;
    private Compression compression = Compression.NONE;
    private Charset charset = UTF_8;

    public QWriter(Path root) {
        this.root = root;
    }

    /** Applies to the tables that are begun from now on, like the other settings. */
    public QWriter generation(Generation newGeneration) {
        generation = newGeneration;
        return this;
    }

    public QWriter compression(Compression newCompression) {
        compression = newCompression;
        return this;
    }

    public QWriter charset(Charset newCharset) {
        charset = newCharset;
        return this;
    }

    /** Begins a table's share of a partition, whose folder may lie in a segment: {@code disk1$/2024.01.02}. */
    public QTableWriter partition(String folder, String table, String... columns) {
        return splayed(folder + "/" + table, columns);
    }

    public QTableWriter splayed(String table, String... columns) {
        return new SplayedWriter(root.resolve(table), ColumnSpec.parse(columns), settings());
    }

    /** Begins a table in a single file. Its rows are held in memory. */
    public QTableWriter flat(String table, String... columns) {
        return keyed(table, 0, columns);
    }

    /** Begins a flat table whose first columns are its keys. */
    public QTableWriter keyed(String table, int keyCount, String... columns) {
        return new FlatWriter(root.resolve(table), ColumnSpec.parse(columns), keyCount, settings());
    }

    private WriterSettings settings() {
        Charset current = charset;
        return new WriterSettings(
                generation,
                compression,
                current,
                name -> domains.computeIfAbsent(name, key -> SymbolFile.load(root.resolve(name), current)));
    }
}
