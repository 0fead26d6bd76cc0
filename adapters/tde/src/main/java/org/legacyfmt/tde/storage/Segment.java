package org.legacyfmt.tde.storage;

import org.legacyfmt.core.Cache;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.ZoneMap;

/** One column of one row group, decoded and checked. The file has no bounds for parts of a column, so we make our own. */
public record Segment(ColumnValues values, ZoneMap zoneMap) implements Cache.Entry {
    private static final int OVERHEAD_BYTES = 256;

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + values.retainedBytes();
    }
}
