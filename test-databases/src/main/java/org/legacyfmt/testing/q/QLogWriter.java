package org.legacyfmt.testing.q;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a tickerplant's log, or appends to one. It streams, so a log may be larger than the heap.
 *
 * <pre>{@code
 * try (QLogWriter log = new QLogWriter(folder.resolve("sym2024.01.02"))) {
 *     log.table("trade", "time timespan", "sym symbol", "price float")
 *             .row(Duration.ofHours(9), "BRA", 4.25)
 *             .publish(Shape.COLUMNS, List.of(List.of(Duration.ofHours(10), "KEN", 2.5)));
 * }
 * }</pre>
 *
 * <p>Columns are described as for {@link QWriter}.
 */
public final class QLogWriter implements AutoCloseable {
    private static final int FLUSH_BYTES = 1 << 17;

    private final Path file;
    private ByteOutput pending = new ByteOutput();
    private QValue function = symbol("upd");

    /** How rows are put into messages. */
    public enum Shape {
        /** A message for each row. */
        ROW,
        COLUMNS,
        /** Columns, of which those after the first are one atom if all rows have the same. */
        COLUMNS_WITH_ATOMS,
        LIST_OF_ROWS,
        TABLE,
        /** The first column is the key. */
        KEYED_TABLE,
        /** A message for each row. */
        DICTIONARY
    }

    public QLogWriter(Path file) {
        this.file = file;
        if (Files.notExists(file)) {
            Serializer.listHeader(0, 0, 0, pending.octets(0xff, 1));
        }
    }

    public static QValue symbol(String name) {
        return new QValue.Atom(ElementType.SYMBOL, name);
    }

    /** Replaces a file by one of its name and {@code .gz}, and returns that. */
    public static Path gzip(Path file) {
        Path packed = file.resolveSibling(file.getFileName() + ".gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(file, out);
            Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed;
    }

    /** Sets what the messages from now on call, in place of {@code `upd}. */
    public QLogWriter function(QValue newFunction) {
        function = newFunction;
        return this;
    }

    public Publisher table(String name, String... columns) {
        return new Publisher(name, ColumnSpec.parse(columns));
    }

    /** Appends a message whose payload is whatever {@link QValue#of} takes. */
    public QLogWriter message(String table, @Nullable Object payload) {
        return item(new QValue.Items(List.of(function, symbol(table), QValue.of(payload))));
    }

    /** Appends any value, which need not be a message. */
    public QLogWriter item(QValue item) {
        Serializer.write(item, pending, UTF_8);
        if (pending.size() >= FLUSH_BYTES) {
            flush();
        }
        return this;
    }

    public void flush() {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            Files.write(file, pending.toArray(), CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pending = new ByteOutput();
    }

    @Override
    public void close() {
        flush();
    }

    /** Publishes the rows of one table. */
    public final class Publisher {
        private final String name;
        private final List<ColumnSpec> columns;

        private Publisher(String name, List<ColumnSpec> columns) {
            this.name = name;
            this.columns = columns;
        }

        public Publisher row(@Nullable Object... values) {
            return publish(Shape.ROW, List.of(Arrays.asList(values)));
        }

        public Publisher publish(Shape shape, List<? extends List<?>> rows) {
            List<String> names = Lists.transform(columns, ColumnSpec::name);
            List<QValue> payloads = switch (shape) {
                case ROW -> Lists.transform(rows, this::asRow);
                case COLUMNS -> List.of(new QValue.Items(asColumns(rows, false)));
                case COLUMNS_WITH_ATOMS -> List.of(new QValue.Items(asColumns(rows, true)));
                case LIST_OF_ROWS -> List.of(new QValue.Items(Lists.transform(rows, this::asRow)));
                case TABLE -> List.of(new QValue.Table(names, asColumns(rows, false)));
                case KEYED_TABLE -> List.of(keyed(names, asColumns(rows, false)));
                case DICTIONARY ->
                    Lists.transform(
                            rows,
                            row -> new QValue.Dictionary(new QValue.Elements(ElementType.SYMBOL, names), asRow(row)));
            };
            payloads.forEach(payload -> message(name, payload));
            return this;
        }

        /** An empty table, as a schema holds it. */
        public QValue declaration() {
            return new QValue.Table(Lists.transform(columns, ColumnSpec::name), asColumns(List.of(), false));
        }

        private QValue asRow(List<?> row) {
            List<QValue> cells = new ArrayList<>();
            for (ColumnSpec column : columns) {
                cells.add(cell(column, row.get(cells.size())));
            }
            return new QValue.Items(cells);
        }

        private List<QValue> asColumns(List<? extends List<?>> rows, boolean withAtoms) {
            List<QValue> lists = new ArrayList<>();
            for (ColumnSpec column : columns) {
                List<@Nullable Object> values = new ArrayList<>();
                rows.forEach(row -> values.add(row.get(lists.size())));
                if (column.holdsItems()) {
                    lists.add(new QValue.Items(values.stream().map(column::item).toList()));
                } else if (withAtoms
                        && !lists.isEmpty()
                        && values.stream().distinct().count() == 1) {
                    lists.add(cell(column, values.get(0)));
                } else {
                    lists.add(new QValue.Elements(column.type(), values));
                }
            }
            return lists;
        }
    }

    private static QValue cell(ColumnSpec column, @Nullable Object value) {
        return column.holdsItems() ? column.item(value) : new QValue.Atom(column.type(), value);
    }

    private static QValue keyed(List<String> names, List<QValue> columns) {
        int width = names.size();
        return new QValue.Dictionary(
                new QValue.Table(names.subList(0, 1), columns.subList(0, 1)),
                new QValue.Table(names.subList(1, width), columns.subList(1, width)));
    }
}
