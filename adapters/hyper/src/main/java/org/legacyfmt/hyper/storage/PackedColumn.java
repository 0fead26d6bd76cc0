package org.legacyfmt.hyper.storage;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** One column of a packed block, verified and unpacked, with what lets a scan skip it. */
record PackedColumn(Attribute attribute, ColumnValues values, Summary summary) implements Cache.Entry {
    /** Up to this size, testing every entry of an unsorted dictionary costs less than reading the block. */
    private static final int MAX_ENTRIES_TO_TEST = 256;

    private static final int OVERHEAD_BYTES = 512;

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + values.retainedBytes();
    }

    boolean mayMatch(ColumnFilter filter) {
        if (!summary.mayMatch(filter)) {
            return false;
        }
        if (!(values instanceof DictionaryValues coded) || (summary.hasNulls() && filter.accepts(null))) {
            return true;
        }
        Vector entries = coded.dictionary();
        if (attribute.ordered()) {
            return anyWanted(entries, firstEntry(), entries.size() - 1, filter);
        }
        boolean comparable =
                attribute.stored() == StoredType.VARCHAR && attribute.type().collation() == null;
        return !comparable
                || entries.size() > MAX_ENTRIES_TO_TEST
                || IntStream.range(0, entries.size()).anyMatch(entry -> filter.accepts(box(entries, entry)));
    }

    /** Whether the facts that {@link #mayMatch} trusts are true. */
    boolean isInOrder(int rows) {
        if (!attribute.ordered()) {
            return true;
        }
        if (values instanceof DictionaryValues coded) {
            Vector entries = coded.dictionary();
            return isWithinBounds(entries)
                    && IntStream.range(firstEntry() + 1, entries.size())
                            .allMatch(entry -> ValueOrder.compare(box(entries, entry - 1), box(entries, entry)) <= 0);
        }
        return isWithinBounds(values.readFirst(rows));
    }

    private boolean isWithinBounds(Vector vector) {
        Object min = summary.min();
        Object max = summary.max();
        return min == null
                || max == null
                || IntStream.range(0, vector.size())
                        .filter(row -> !vector.isNull(row))
                        .mapToObj(row -> box(vector, row))
                        .allMatch(value -> ValueOrder.compare(min, value) <= 0 && ValueOrder.compare(value, max) <= 0);
    }

    private int firstEntry() {
        return summary.hasNulls() ? 1 : 0;
    }

    /** Bisects sorted entries, leaving out each half that no range of the filter touches. */
    private boolean anyWanted(Vector entries, int first, int last, ColumnFilter filter) {
        if (first > last) {
            return false;
        }
        Object low = box(entries, first);
        Object high = box(entries, last);
        if (low == null || high == null || filter.accepts(low) || filter.accepts(high)) {
            return true;
        }
        int middle = (first + last) >>> 1;
        return filter.overlaps(low, high)
                && (anyWanted(entries, first + 1, middle, filter) || anyWanted(entries, middle + 1, last - 1, filter));
    }

    private @Nullable Object box(Vector vector, int row) {
        return Values.get(attribute.type(), vector, row);
    }
}
