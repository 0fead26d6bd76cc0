package org.legacyfmt.q;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.scan.AppendOnlyFile;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.q.storage.Domains;
import org.legacyfmt.q.storage.QColumnReader;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QZoneMaps;
import org.legacyfmt.q.storage.RowRange;
import org.legacyfmt.q.storage.SortedSearch;
import org.legacyfmt.q.storage.ValueFilter;

/** One piece of a table within a scan. */
final class QPart implements Part {
    private static final int SPLIT_ROWS = 1 << 18;

    /** Finding bounds is not worth reading more than this many rows for each one that is wanted. */
    private static final int MAX_BOUNDS_OVERHEAD = 4;

    private final QTable table;
    private final Piece piece;
    private final List<Integer> columns;
    private final Map<Integer, ValueFilter> filters;

    /** Each is made once, since the engine remembers its work on a dictionary by the instance. */
    private final Map<Integer, FlatVector> constants = new ConcurrentHashMap<>(4);

    QPart(QTable table, Piece piece, List<Integer> columns, Map<Integer, ValueFilter> filters) {
        this.table = table;
        this.piece = piece;
        this.columns = columns;
        this.filters = filters;
    }

    @Override
    public String name() {
        return piece.name();
    }

    @Override
    public long rowCount() {
        return piece.table().rows();
    }

    @Override
    public long storedBytes() {
        return piece.table().storedBytes();
    }

    @Override
    public List<Path> files() {
        return List.of(piece.share().path());
    }

    @Override
    public List<AppendOnlyFile> dictionaries() {
        return table.domainFiles(piece).stream()
                .map(file -> new AppendOnlyFile(file, Domains.HEADER_BYTES))
                .toList();
    }

    @Override
    public Optional<FlatVector> constant(int column) {
        QColumn.Origin origin = table.column(column).origin();
        return origin.isLevel()
                ? Optional.of(constants.computeIfAbsent(
                        column, key -> Values.single(table.sqlType(column), piece.value(origin))))
                : Optional.empty();
    }

    @Override
    public List<Split> splits() {
        table.snapshot().context().cancellation().check();
        if (rowCount() == 0) {
            return List.of();
        }
        table.checkColumns(piece);
        Map<Long, List<RowRange>> byBoundary = new LinkedHashMap<>();
        for (RowRange range : wantedRows()) {
            for (long start = range.start(); start < range.end(); ) {
                long boundary = RowRange.nextBoundary(start, SPLIT_ROWS);
                long end = Math.min(boundary, range.end());
                byBoundary.computeIfAbsent(boundary, key -> new ArrayList<>()).add(new RowRange(start, end));
                start = end;
            }
        }
        return byBoundary.values().stream().<Split>map(RangeSplit::new).toList();
    }

    private List<RowRange> wantedRows() {
        List<RowRange> wanted = List.of(new RowRange(0, rowCount()));
        for (Map.Entry<Integer, ValueFilter> entry : filters.entrySet()) {
            wanted = RowRange.intersect(wanted, lookUp(entry.getKey(), entry.getValue()));
        }
        return wanted;
    }

    private List<RowRange> lookUp(int position, ValueFilter filter) {
        if (table.column(position).origin() == QColumn.Origin.ROW_NUMBER) {
            return List.of(SortedSearch.find(new RowNumberReader(), rowCount(), filter));
        }
        return table.storedColumn(piece, position)
                .map(column -> column.lookUp(filter, table.target(piece, column, position)))
                .orElseGet(() -> filter.filter().accepts(null) ? List.of(new RowRange(0, rowCount())) : List.of());
    }

    private QEnumerator open(List<RowRange> ranges) {
        piece.table().checkUnchanged();
        List<QEnumerator.Source> sources = columns.stream()
                .map(position -> new QEnumerator.Source(
                        () -> reader(position), table.column(position).type().form() != QColumnType.Form.ATOM))
                .toList();
        return new QEnumerator(sources, ranges);
    }

    private QColumnReader reader(int position) {
        return switch (table.column(position).origin()) {
            case STORED ->
                table.storedColumn(piece, position)
                        .map(column -> column.open(table.target(piece, column, position)))
                        .orElseGet(() -> new ConstantReader(Values.single(table.sqlType(position), null)));
            case ROW_NUMBER -> new RowNumberReader();
            case PARTITION, NUMBER, SYMBOL, SEGMENT ->
                new ConstantReader(constant(position).orElseThrow());
        };
    }

    /** The wanted rows between two boundaries. */
    private final class RangeSplit implements Split {
        private final List<RowRange> ranges;

        RangeSplit(List<RowRange> ranges) {
            this.ranges = ranges;
        }

        @Override
        public QEnumerator open() {
            return QPart.this.open(filters.entrySet().stream().allMatch(this::mayPass) ? ranges : List.of());
        }

        /** A timestamp mostly follows its partition's date, so its bounds are worth finding, and rule out the other days. */
        private boolean mayPass(Map.Entry<Integer, ValueFilter> entry) {
            ColumnFilter filter = entry.getValue().filter();
            return !table.sqlType(entry.getKey()).kind().isTimestamp()
                    || filter.acceptsAllValues()
                    || zoneMap(entry.getKey())
                            .map(zone -> zone.mayMatch(filter))
                            .orElse(true);
        }

        @Override
        public Optional<Bounds> bounds(int position) {
            return zoneMap(position).flatMap(ZoneMap::bounds);
        }

        /** Covers all rows between the boundaries, so that other filters can use the answer too. */
        private Optional<ZoneMap> zoneMap(int position) {
            long boundary = RowRange.nextBoundary(ranges.get(0).start(), SPLIT_ROWS);
            RowRange all = new RowRange(Math.max(0, boundary - SPLIT_ROWS), Math.min(boundary, rowCount()));
            long wanted = ranges.stream().mapToLong(RowRange::size).sum();
            if (table.column(position).origin() != QColumn.Origin.STORED || wanted < all.size() / MAX_BOUNDS_OVERHEAD) {
                return Optional.empty();
            }
            return table.storedColumn(piece, position)
                    .flatMap(column -> QZoneMaps.of(column, all, table.target(piece, column, position)));
        }
    }

    private static final class RowNumberReader implements QColumnReader {
        @Override
        public Vector read(long first, int count) {
            return new LongVector(LongStream.range(first, first + count).toArray(), null, count);
        }

        @Override
        public Vector read(long first, int[] rows, int count) {
            return new LongVector(
                    Arrays.stream(rows, 0, count).mapToLong(row -> first + row).toArray(), null, count);
        }

        @Override
        public void close() {}
    }

    /** Gives a value of the piece's path, or NULL for a column that the piece lacks. */
    private record ConstantReader(FlatVector value) implements QColumnReader {
        @Override
        public Vector read(long first, int count) {
            return DictionaryVector.constant(value, count);
        }

        @Override
        public Vector read(long first, int[] rows, int count) {
            return DictionaryVector.constant(value, count);
        }

        @Override
        public void close() {}
    }
}
