package org.legacyfmt.hyper.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/**
 * Takes estimates for the planner from the engine's sample of a table.
 *
 * <pre>
 * object = rows:u64 length:u64 columns:u64 version:u64 block (distinct values:u64)*columns ...
 * block  = rows:u64 (summary:u64 dictionary:u64 data:u64 scheme:u64 heap:u64)*columns areas
 * </pre>
 */
final class TableSample {
    private static final int BLOCK = 32;
    private static final int DESCRIPTOR_BYTES = 40;
    private static final int SCHEME = 24;

    private TableSample() {}

    static List<ColumnStatistics> parse(byte[] bytes, List<HyperAttribute> attributes, Place place) {
        int columns = attributes.size();
        long length = bytes.length < BLOCK || LittleEndian.s64(bytes, 16) != columns ? -1 : LittleEndian.s64(bytes, 8);
        if (length < Long.BYTES + (long) columns * DESCRIPTOR_BYTES
                || length > bytes.length - BLOCK - (long) columns * Long.BYTES) {
            throw place.damaged("it does not fit its table");
        }
        List<ColumnStatistics> statistics = new ArrayList<>();
        for (int column = 0; column < columns; column++) {
            long distinct = LittleEndian.s64(bytes, BLOCK + (int) length + column * Long.BYTES);
            statistics.add(new ColumnStatistics(
                    distinct > 0 ? OptionalDouble.of((double) distinct) : OptionalDouble.empty(),
                    bounds(bytes, BLOCK + Long.BYTES + column * DESCRIPTOR_BYTES, attributes.get(column), place)));
        }
        return statistics;
    }

    /** The least and the greatest number or time in the sample, with which a summary starts. */
    private static Optional<Bounds> bounds(byte[] bytes, int descriptor, HyperAttribute attribute, Place place) {
        StoredType type = attribute.stored();
        long summary = LittleEndian.s64(bytes, descriptor);
        if (type.isString()
                || !attribute.ordered()
                || Scheme.of(LittleEndian.s32(bytes, descriptor + SCHEME), type, place)
                                .family()
                        == Scheme.Family.SINGLE
                || summary < 0
                || summary > bytes.length - BLOCK - 2L * type.width) {
            return Optional.empty();
        }
        Vector ends = new StoredNumbers(attribute, bytes, place)
                .uncompressed(BLOCK + (int) summary, type.width, 2, null)
                .readFirst(2);
        return Optional.of(new Bounds(
                requireNonNull(Values.get(attribute.type(), ends, 0)),
                requireNonNull(Values.get(attribute.type(), ends, 1))));
    }
}
