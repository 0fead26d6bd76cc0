package org.legacyfmt.hyper.storage;

import java.util.stream.IntStream;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.block.CodeFilter;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.DictionaryValues;
import org.legacyfmt.core.block.ValueDictionary;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** One column of a packed block, verified and unpacked, with the zone map that lets a scan skip it. */
record PackedColumn(HyperAttribute attribute, ColumnValues values, ZoneMap zoneMap) implements Cache.Entry {
    private static final int OVERHEAD_BYTES = 512;

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + values.retainedBytes();
    }

    CodeFilter translate(ColumnFilter filter) {
        if (!zoneMap.mayMatch(filter)) {
            return CodeFilter.NONE;
        }
        boolean comparable = attribute.ordered()
                || (attribute.stored() == StoredType.VARCHAR && attribute.type().collation() == null);
        return comparable ? values.translate(filter) : CodeFilter.ALL;
    }

    /** Whether the bounds and the order that {@link #translate} trusts are true. */
    boolean isInOrder(int rows) {
        if (!attribute.ordered()) {
            return true;
        }
        ColumnValues stored = values instanceof CopiedValues copied ? copied.stored() : values;
        if (stored instanceof DictionaryValues coded) {
            return isWithinBounds(coded.dictionary().entries())
                    && ValueDictionary.ascends(coded.dictionary().entries());
        }
        return isWithinBounds(stored.readFirst(rows));
    }

    private boolean isWithinBounds(Vector vector) {
        Object min = zoneMap.min();
        Object max = zoneMap.max();
        return min == null
                || max == null
                || IntStream.range(0, vector.size())
                        .filter(row -> !vector.isNull(row))
                        .mapToObj(row -> Values.get(attribute.type(), vector, row))
                        .allMatch(value -> ValueOrder.compare(min, value) <= 0 && ValueOrder.compare(value, max) <= 0);
    }
}
