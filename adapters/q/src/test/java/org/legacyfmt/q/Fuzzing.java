package org.legacyfmt.q;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.testing.q.ElementType;
import org.legacyfmt.testing.q.QValue;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/** What the fuzz targets share. Any exception that escapes is a finding. */
final class Fuzzing {
    private static final int MAX_BATCHES = 20;
    private static final int PAGE = 4096;
    /** The padding of a large header that a fuzzer's input leaves out. */
    private static final int PADDING_START = 32;

    private static final int PADDING_END = PAGE - 16;

    private Fuzzing() {}

    /** Reads the start of every column in every way, and returns whether nothing was refused. */
    static boolean readEverything(Path root) {
        boolean sound = true;
        try {
            for (Database database : new QSchemaFactory().open(root, Scans.context(Map.of()))) {
                for (FormatTable table : Scans.snapshot(database).formatTables()) {
                    sound &= read(table);
                }
            }
        } catch (FormatException e) {
            return false;
        }
        return sound;
    }

    /** A database with a domain, a table to link to, and the list of a splayed table {@code t} with one column {@code c}. */
    static Path newDatabase() {
        try {
            Path root = Files.createTempDirectory("q");
            QWriter db = new QWriter(root);
            db.splayed("t", "c symbol").row("a").row("b").row("").close();
            db.flat("linked", "n long").close();
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] withoutPadding(byte[] file) {
        return file.length >= PAGE && file[0] == (byte) 0xfd
                ? Bytes.concat(Arrays.copyOf(file, PADDING_START), Arrays.copyOfRange(file, PADDING_END, file.length))
                : file;
    }

    static byte[] withPadding(byte[] input) {
        return input.length >= PADDING_START && input[0] == (byte) 0xfd
                ? Bytes.concat(
                        Arrays.copyOf(Arrays.copyOf(input, PADDING_START), PADDING_END),
                        Arrays.copyOfRange(input, PADDING_START, input.length))
                : input;
    }

    /** Items of every form that a list column can hold. */
    static List<List<Object>> mixedRows() {
        QValue table = new QValue.Table(
                List.of("a", "b"), List.of(QValue.vector(ElementType.DATE, 1), QValue.of(List.of("x"))));
        Stream<Object> items = Stream.of(
                "text",
                1.5,
                null,
                List.of(List.of(), 2),
                Map.of("key", new QValue.Atom(ElementType.SYMBOL, "s")),
                new QValue.Elements(ElementType.SYMBOL, Collections.nCopies(24, "s")),
                new QValue.Dictionary(table, table));
        return items.map(item -> Scans.row(item)).toList();
    }

    private static boolean read(FormatTable table) {
        try {
            for (int column : table.allColumns()) {
                DataType type = table.definition().columns().get(column).type();
                Object sample = read(table, column, type, ColumnFilter.ALL);
                if (sample != null) {
                    read(table, column, type, ColumnFilter.anyOf(List.of(sample)));
                }
            }
            return table.estimatedRows() > MAX_BATCHES * Batch.MAX_ROWS
                    || Scans.faults(table).isEmpty();
        } catch (FormatException e) {
            return false;
        }
    }

    /** Returns one of the values. */
    private static Object read(FormatTable table, int column, DataType type, ColumnFilter filter) {
        Object value = null;
        Map<Integer, ColumnFilter> filters = filter.equals(ColumnFilter.ALL) ? Map.of() : Map.of(column, filter);
        for (Part part :
                table.planScan(new ScanRequest(List.of(column), filters)).parts()) {
            for (Split split : Iterables.limit(part.splits(), 2)) {
                try (BatchEnumerator batches = split.open()) {
                    for (int batch = 0; batch < MAX_BATCHES && batches.moveNext(); batch++) {
                        value = Values.get(type, batches.column(0, new int[] {batches.size() - 1}, 1), 0);
                        for (int row = 0; row < batches.size(); row++) {
                            ValueText.json(type, Values.get(type, batches.column(0), row));
                        }
                    }
                }
            }
        }
        return value;
    }
}
