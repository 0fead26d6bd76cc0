package org.legacyfmt.calcitetests;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** A format whose one table drops every row that a filter rejects. The real ones drop only what they can skip. */
public final class StrictFormat extends FormatSchemaFactory {
    static final AtomicInteger ROWS_SERVED = new AtomicInteger();
    static final AtomicInteger OPEN_SNAPSHOTS = new AtomicInteger();

    private static final LocalDateTime NOON = LocalDateTime.of(2024, 1, 2, 12, 0);
    private static final List<Stored> COLUMNS = List.of(
            new Stored("id", DataType.INTEGER, 1L, 2L, 3L, 4L, 5L),
            new Stored("n", DataType.SMALLINT, -1L, 0L, 1L, 2L, null),
            new Stored("flag", DataType.BOOLEAN, true, false, true, false, null),
            new Stored("price", DataType.decimal(6, 2), cents(-1), cents(150), cents(151), cents(200), null),
            new Stored("x", DataType.DOUBLE, -0.0, 0.0, 0.1, Double.NaN, null),
            new Stored("r", DataType.REAL, 0.0, (double) 0.1f, 0.5, 1.0, null),
            new Stored("s", DataType.VARCHAR, "a", "a ", "abc", "", null),
            new Stored("ci", DataType.VARCHAR.withCollation("en-u-ks-level2"), "a", "A", "b", "B", null),
            new Stored("d", DataType.DATE, day(1), day(2), day(3), day(4), null),
            new Stored("ts", DataType.timestamp(9), NOON.minusDays(1), NOON, NOON.plusNanos(1), NOON.plusDays(1), null),
            new Stored("tm", DataType.time(6), micros(0), micros(999), micros(1000), micros(1001), null),
            new Stored("span", DataType.DURATION, micros(-1), micros(0), micros(1), micros(2), null));

    private record Stored(String name, DataType type, Object... values) {}

    @Override
    public String formatName() {
        return "strict";
    }

    @Override
    public List<Option> options() {
        return List.of();
    }

    @Override
    public List<Database> open(Path path, OpenContext context) {
        return List.of(new StrictDatabase("strict", path));
    }

    private static BigDecimal cents(long cents) {
        return BigDecimal.valueOf(cents, 2);
    }

    private static LocalDate day(int day) {
        return LocalDate.of(2024, 1, day);
    }

    private static Duration micros(long micros) {
        return Duration.ofNanos(micros * 1000);
    }

    private record StrictDatabase(String name, Path path) implements Database {
        @Override
        public FormatSchema snapshot(Cancellation cancellation) {
            OPEN_SNAPSHOTS.incrementAndGet();
            return new FormatSchema() {
                @Override
                public String description() {
                    return name;
                }

                @Override
                public List<FormatTable> formatTables() {
                    return List.of(new StrictTable());
                }

                @Override
                public void close() {
                    OPEN_SNAPSHOTS.decrementAndGet();
                }
            };
        }
    }

    private static final class StrictTable extends FormatTable {
        @Override
        public String name() {
            return "t";
        }

        @Override
        public TableDefinition definition() {
            return TableDefinition.of(COLUMNS.stream()
                    .map(column -> new Column(column.name(), column.type(), true, "", ""))
                    .toList());
        }

        @Override
        public long estimatedRows() {
            return 0;
        }

        @Override
        public Scan planScan(ScanRequest request) {
            List<Split> splits = IntStream.range(0, COLUMNS.get(0).values().length)
                    .filter(row -> allColumns().stream()
                            .allMatch(column -> request.filter(column)
                                    .accepts(COLUMNS.get(column).values()[row])))
                    .<Split>mapToObj(row -> () -> new OneRow(row, request.columns()))
                    .toList();
            ROWS_SERVED.set(splits.size());
            return new Scan(List.of(new OnlyPart("all", splits.size(), 0, splits)), "");
        }
    }

    private record OnlyPart(String name, long rowCount, long storedBytes, List<Split> splits) implements Part {}

    private static final class OneRow extends BatchEnumerator {
        private final int row;
        private final List<Integer> columns;
        private int steps;

        OneRow(int row, List<Integer> columns) {
            this.row = row;
            this.columns = columns;
        }

        @Override
        public boolean moveNext() {
            return steps++ == 0;
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public Vector column(int index) {
            Stored column = COLUMNS.get(columns.get(index));
            return Values.single(column.type(), column.values()[row]);
        }

        @Override
        public void close() {}
    }
}
