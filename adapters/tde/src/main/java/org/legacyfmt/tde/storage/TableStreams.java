package org.legacyfmt.tde.storage;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.type.DataType;

/** The data of a table: its columns' streams, whose headers have been checked and agree on the rows. Thread-safe. */
public final class TableStreams {
    private final PinnedFile source;
    private final List<ColumnStreams> columns;
    private final long rows;
    private final BitSet heapsOnDisk;
    private final Cache cache;

    /** All that a decoded segment depends on, given that one version of a file has one catalog. */
    private record ColumnKey(Object version, Place place, int position, DataType type, boolean heapStaysOnDisk) {}

    TableStreams(PinnedFile source, List<ColumnStreams> columns, long heapBudget, Cache cache) {
        this.source = source;
        this.columns = columns;
        this.rows = columns.get(0).cells().rows();
        this.heapsOnDisk = heapsBeyond(heapBudget, columns);
        this.cache = cache;
        for (ColumnStreams column : columns) {
            if (column.cells().rows() != rows) {
                String first = columns.get(0).descriptor().column().name();
                throw column.descriptor()
                        .place()
                        .damaged("it has " + column.cells().rows() + " rows, but column " + first + " has " + rows);
            }
        }
    }

    public long rows() {
        return rows;
    }

    public long storedBytes() {
        return columns.stream()
                .mapToLong(
                        column -> column.data().length() + column.dictionary().length())
                .sum();
    }

    public int rowGroupCount() {
        return (int) LongMath.divide(rows, RowGroup.MAX_ROWS, RoundingMode.CEILING);
    }

    public RowGroup rowGroup(int number) {
        return new RowGroup(number, (int) Math.min(RowGroup.MAX_ROWS, rows - (long) number * RowGroup.MAX_ROWS));
    }

    /** An upper bound on what decoding and holding some columns of a row group takes, dictionaries aside. */
    public long heldBytes(RowGroup group, Collection<Integer> positions) {
        long rowBytes = 2L * Long.BYTES;
        for (int position : positions) {
            rowBytes += (heapsOnDisk.get(position)
                            ? Long.BYTES
                            : columns.get(position).cells().width())
                    + 1;
        }
        return rowBytes * group.rows();
    }

    public SegmentLoader loader(int position) {
        ColumnStreams column = columns.get(position);
        ColumnDescriptor descriptor = column.descriptor();
        boolean onDisk = heapsOnDisk.get(position);
        ColumnKey key = new ColumnKey(source.version(), descriptor.place(), position, descriptor.type(), onDisk);
        return new SegmentLoader(source, column, onDisk, cache, key);
    }

    /** Reads every value of a column, and fails if one is damaged or they contradict the stored statistics. */
    public void verify(int position) {
        ColumnStreams column = columns.get(position);
        SegmentLoader loader = loader(position);
        StatisticsCheck check = new StatisticsCheck(column.descriptor(), rows);
        for (int number = 0; number < rowGroupCount(); number++) {
            RowGroup group = rowGroup(number);
            check.addValues(loader.load(group).values(), group.rows());
            check.addCells(loader.cells(group));
        }
        check.finish();
    }

    /** The smallest heaps become dictionaries, for as long as they fit the budget together. */
    private static BitSet heapsBeyond(long budget, List<ColumnStreams> columns) {
        List<Integer> heaps = IntStream.range(0, columns.size())
                .filter(position -> columns.get(position).descriptor().builtin() == null)
                .boxed()
                .sorted(Comparator.comparingLong(
                        position -> columns.get(position).dictionaryBytes()))
                .toList();
        BitSet beyond = new BitSet();
        long total = 0;
        for (int position : heaps) {
            total += columns.get(position).dictionaryBytes();
            beyond.set(position, total > budget);
        }
        return beyond;
    }
}
