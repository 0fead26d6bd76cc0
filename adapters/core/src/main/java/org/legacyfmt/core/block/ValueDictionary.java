package org.legacyfmt.core.block;

import static java.util.Objects.requireNonNull;

import java.util.stream.IntStream;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorOrder;

/**
 * The distinct values that codes stand for. Only entry 0 may be NULL.
 *
 * @param ascending whether the other entries are in the order in which filters compare them
 * @param longest the bytes of the longest string, or 0 for other types
 */
public record ValueDictionary(DataType type, FlatVector entries, boolean ascending, int longest)
        implements Cache.Entry {
    public ValueDictionary(DataType type, FlatVector entries, boolean ascending) {
        this(type, entries, ascending, StringValues.longest(entries));
    }

    /** Whether entries really are in ascending order. */
    public static boolean ascends(FlatVector entries) {
        return IntStream.range(1, entries.size())
                .allMatch(entry ->
                        entries.isNull(entry - 1) || VectorOrder.compare(entries, entry - 1, entries, entry) <= 0);
    }

    public int size() {
        return entries.size();
    }

    /** The first entry that is not NULL. */
    public int firstValue() {
        return size() > 0 && entries.isNull(0) ? 1 : 0;
    }

    /** Boxes an entry that is not NULL. */
    public Object value(long entry) {
        return requireNonNull(Values.get(type, entries, (int) entry));
    }

    @Override
    public long retainedBytes() {
        return HeapCost.of(entries);
    }
}
