package org.legacyfmt.exec;

import com.google.common.base.Preconditions;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.plan.Plan;

/**
 * A table that takes every liberty of the scan contract: any encoding for each vector, rubbish under NULLs, arrays
 * overwritten once a batch is past, and rows dropped by pushed filters. Column 0 is constant within each part.
 */
final class MemoryTable extends FormatTable {
    final AtomicInteger opened = new AtomicInteger();
    final AtomicInteger stillOpen = new AtomicInteger();
    final Map<Integer, AtomicLong> decodedValues = new ConcurrentHashMap<>();

    final AtomicInteger mostOpen = new AtomicInteger();

    /** What each split claims to hold. */
    long heldBytes;

    private final List<DataType> types;
    private final List<List<List<Object>>> parts;
    private final int rowsPerBatch;

    MemoryTable(List<DataType> types, List<List<List<Object>>> parts, int rowsPerBatch) {
        this.types = types;
        this.parts = parts;
        this.rowsPerBatch = rowsPerBatch;
    }

    /** Parts of rows with three BIGINTs: the part's number, the row's number in the table, and that modulo 10. */
    static MemoryTable numbered(int parts, int rowsPerPart) {
        List<List<List<Object>>> all = new ArrayList<>();
        for (long part = 0; part < parts; part++) {
            List<List<Object>> rows = new ArrayList<>();
            for (long row = part * rowsPerPart; row < (part + 1) * rowsPerPart; row++) {
                rows.add(List.of(part, row, row % 10));
            }
            all.add(rows);
        }
        return new MemoryTable(Collections.nCopies(3, DataType.BIGINT), all, Batch.MAX_ROWS);
    }

    Plan.Scan scan(Integer... columns) {
        List<Integer> wanted = columns.length == 0 ? allColumns() : List.of(columns);
        return new Plan.Scan(name(), this, ScanRequest.of(wanted), Columns.pick(types, wanted));
    }

    List<List<Object>> rows() {
        return parts.stream().flatMap(List::stream).toList();
    }

    @Override
    public String name() {
        return "t";
    }

    @Override
    public TableDefinition definition() {
        return TableDefinition.of(IntStream.range(0, types.size())
                .mapToObj(column -> new Column("c" + column, types.get(column), true, "", ""))
                .toList());
    }

    @Override
    public long estimatedRows() {
        return rows().size();
    }

    @Override
    public Scan planScan(ScanRequest request) {
        return new Scan(parts.stream().map(rows -> new RowsPart(rows, request)).toList(), parts.size() + " parts");
    }

    private final class RowsPart implements Part {
        private final List<List<Object>> rows;
        private final ScanRequest request;

        RowsPart(List<List<Object>> rows, ScanRequest request) {
            this.rows = rows;
            this.request = request;
        }

        @Override
        public String name() {
            return "part";
        }

        @Override
        public long rowCount() {
            return rows.size();
        }

        @Override
        public long storedBytes() {
            return 0;
        }

        @Override
        public Optional<FlatVector> constant(int column) {
            return column == 0
                    ? Optional.of(Values.single(
                            types.get(0), rows.isEmpty() ? -1L : rows.get(0).get(0)))
                    : Optional.empty();
        }

        @Override
        public List<? extends Split> splits() {
            return Lists.partition(rows, 3 * rowsPerBatch).stream()
                    .map(split -> new RowsSplit(split, request))
                    .toList();
        }
    }

    private final class RowsSplit implements Split {
        private final List<List<Object>> rows;
        private final ScanRequest request;

        RowsSplit(List<List<Object>> rows, ScanRequest request) {
            this.rows = rows;
            this.request = request;
        }

        @Override
        public BatchEnumerator open() {
            return new Reader(rows, request);
        }

        @Override
        public Optional<Bounds> bounds(int column) {
            List<Object> values = rows.stream()
                    .map(row -> row.get(column))
                    .filter(Objects::nonNull)
                    .sorted(ValueOrder::compare)
                    .toList();
            return values.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Bounds(values.get(0), values.get(values.size() - 1)));
        }

        @Override
        public long heldBytes() {
            return heldBytes;
        }
    }

    private final class Reader extends BatchEnumerator {
        private final ScanRequest request;
        private final Iterator<List<List<Object>>> batches;
        private final Encodings encodings;
        private final Map<Integer, Vector> columns = new HashMap<>();
        private List<List<Object>> batch = List.of();

        Reader(List<List<Object>> split, ScanRequest request) {
            this.request = request;
            List<List<Object>> wanted = split.stream()
                    .filter(row -> request.filters().entrySet().stream()
                            .allMatch(filter -> filter.getValue().accepts(row.get(filter.getKey()))))
                    .toList();
            this.batches = Lists.partition(wanted, rowsPerBatch).iterator();
            this.encodings = new Encodings(split, opened.incrementAndGet());
            mostOpen.accumulateAndGet(stillOpen.incrementAndGet(), Math::max);
        }

        @Override
        public boolean moveNext() {
            encodings.overwriteAll();
            columns.clear();
            batch = batches.hasNext() ? batches.next() : List.of();
            return !batch.isEmpty();
        }

        @Override
        public int size() {
            return batch.size();
        }

        @Override
        public Vector column(int index) {
            return columns.computeIfAbsent(index, unused -> decode(index, batch));
        }

        @Override
        public Vector column(int index, int[] rows, int count) {
            for (int i = 1; i < count; i++) {
                Preconditions.checkArgument(rows[i] > rows[i - 1], "Rows must ascend");
            }
            return decode(
                    index, Arrays.stream(rows, 0, count).mapToObj(batch::get).toList());
        }

        @Override
        public void close() {
            encodings.overwriteAll();
            stillOpen.decrementAndGet();
        }

        private Vector decode(int index, List<List<Object>> rows) {
            int column = request.columns().get(index);
            decodedValues.computeIfAbsent(column, unused -> new AtomicLong()).addAndGet(rows.size());
            return encodings.encode(types.get(column), column, rows);
        }
    }
}
