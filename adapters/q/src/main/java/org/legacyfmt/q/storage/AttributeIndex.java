package org.legacyfmt.q.storage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/**
 * The index behind the elements of a parted or grouped column: vectors with 16-byte headers.
 *
 * <pre>
 * elements | padding | the distinct values | a hash table | where each value's group starts, and then the row count
 *          | if grouped: all row numbers, group by group
 * </pre>
 *
 * The groups of a parted column are runs of rows. The hash table has no header, so what follows it is found from the
 * end of the file. An index that is not laid out like this is not used.
 */
final class AttributeIndex {
    private static final int HEADER = 16;
    /** Reading a gap shorter than this costs less than starting another batch. */
    private static final int MIN_GAP = 256;
    /** Row numbers are sorted in memory, and beyond a small share of the rows a scan is quicker anyway. */
    private static final int MAX_GROUPED_ROWS = 1 << 20;

    private static final int MIN_GROUPED_SELECTIVITY = 8;

    private final QFile file;
    private final Elements elements;
    private final boolean grouped;
    private final Decoder decoder;
    private final long valuesHeader;
    private final long groups;

    /** The elements that an index belongs to. */
    record Elements(long offset, long rows, QType type, boolean enumerated) {
        long end() {
            return offset + rows * type.width();
        }
    }

    private AttributeIndex(QFile file, Elements elements, boolean grouped, Decoder decoder, long valuesHeader) {
        this.file = file;
        this.elements = elements;
        this.grouped = grouped;
        this.decoder = decoder;
        this.valuesHeader = valuesHeader;
        this.groups = file.int64(valuesHeader + 8);
    }

    static Optional<AttributeIndex> locate(QFile file, Elements elements, boolean grouped, Decoder decoder) {
        long aligned = (elements.end() + Long.BYTES - 1) & -Long.BYTES;
        return LongStream.of(aligned, aligned + Long.BYTES)
                .filter(header -> header + HEADER <= file.size() && isValuesHeader(file, header, elements))
                .mapToObj(header -> new AttributeIndex(file, elements, grouped, decoder, header))
                .filter(AttributeIndex::isComplete)
                .findFirst();
    }

    /** Ascending ranges that hold the wanted rows, or nothing if the index does not help. */
    Optional<List<RowRange>> find(ValueFilter filter) {
        List<RowRange> found = new ArrayList<>();
        for (long first = 0; first < groups; first += Batch.MAX_ROWS) {
            int count = (int) Math.min(Batch.MAX_ROWS, groups - first);
            BitSet wanted = filter.select(values(first, count));
            for (int i = wanted.nextSetBit(0); i >= 0; i = wanted.nextSetBit(i + 1)) {
                RowRange group = group(first + i);
                if (!isSound(
                        group, found.isEmpty() ? 0 : found.get(found.size() - 1).end())) {
                    return Optional.empty();
                }
                add(found, group, grouped ? 1 : MIN_GAP);
            }
        }
        return grouped ? rowsOf(found) : Optional.of(found);
    }

    /** Returns the first row whose value differs from the one that the index gives it, if there is any. */
    OptionalLong firstStrayRow(QColumnReader column, DataType type) {
        for (long number = 0; number < groups; number++) {
            Object value = Values.get(type, values(number, 1), 0);
            RowRange group = group(number);
            if (!isSound(group, 0)) {
                throw file.damaged(boundaries(), "the groups of its index are out of order");
            }
            long previous = -1;
            for (long position = group.start(); position < group.end(); position++) {
                long row = grouped ? rowNumber(position) : position;
                if (row <= previous
                        || row >= elements.rows()
                        || ValueOrder.compare(value, Values.get(type, column.read(row, 1), 0)) != 0) {
                    return OptionalLong.of(row);
                }
                previous = row;
            }
        }
        return OptionalLong.empty();
    }

    private static boolean isValuesHeader(QFile file, long header, Elements elements) {
        int type = file.unsignedByte(header + 2);
        return (elements.enumerated()
                        ? TypeCodes.isEnumeration(type)
                        : type == elements.type().code())
                && file.unsignedByte(header + 3) == VectorAttribute.UNIQUE.ordinal();
    }

    private boolean isComplete() {
        return groups >= 0
                && groups <= elements.rows()
                && boundaries() - HEADER
                        >= valuesHeader + HEADER + groups * elements.type().width()
                && isLongVector(boundaries(), groups + 1)
                && file.int64(boundaries()) == 0
                && file.int64(boundaries() + groups * Long.BYTES) == elements.rows()
                && (!grouped || isLongVector(rowNumbers(), elements.rows()));
    }

    private boolean isLongVector(long start, long count) {
        return file.unsignedByte(start - HEADER + 2) == QType.LONG.code() && file.int64(start - Long.BYTES) == count;
    }

    private boolean isSound(RowRange group, long previousEnd) {
        return previousEnd <= group.start() && group.start() < group.end() && group.end() <= elements.rows();
    }

    private long rowNumbers() {
        return file.size() - elements.rows() * Long.BYTES;
    }

    private long boundaries() {
        return (grouped ? rowNumbers() - HEADER : file.size()) - (groups + 1) * Long.BYTES;
    }

    private long rowNumber(long position) {
        return file.int64(rowNumbers() + position * Long.BYTES);
    }

    private Vector values(long first, int count) {
        int width = elements.type().width();
        return decoder.decode(file.view(valuesHeader + HEADER + first * width, count * width), count);
    }

    private RowRange group(long number) {
        long at = boundaries() + number * Long.BYTES;
        return new RowRange(file.int64(at), file.int64(at + Long.BYTES));
    }

    private Optional<List<RowRange>> rowsOf(List<RowRange> positions) {
        long count = positions.stream()
                .mapToLong(range -> range.end() - range.start())
                .sum();
        if (count > Math.min(MAX_GROUPED_ROWS, elements.rows() / MIN_GROUPED_SELECTIVITY)) {
            return Optional.empty();
        }
        long[] rows = positions.stream()
                .flatMapToLong(range -> LongStream.range(range.start(), range.end()))
                .map(this::rowNumber)
                .sorted()
                .toArray();
        List<RowRange> ranges = new ArrayList<>();
        for (long row : rows) {
            if (row < 0 || row >= elements.rows()) {
                return Optional.empty();
            }
            add(ranges, new RowRange(row, row + 1), MIN_GAP);
        }
        return Optional.of(ranges);
    }

    private static void add(List<RowRange> ranges, RowRange next, int minGap) {
        int last = ranges.size() - 1;
        if (last >= 0 && next.start() - ranges.get(last).end() < minGap) {
            ranges.set(last, new RowRange(ranges.get(last).start(), next.end()));
        } else {
            ranges.add(next);
        }
    }
}
