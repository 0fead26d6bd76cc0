package org.legacyfmt.tde;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.scan.ColumnFilter;

/** The zone maps of the segments that filters have read. They outlive the segments' stay in the cache. Thread-safe. */
final class ZoneMaps {
    /** Some tens of MB. Further row groups are tested when they are read. */
    private static final int MAX_ENTRIES = 1 << 17;

    private record SegmentId(int rowGroup, int column) {}

    private final Map<SegmentId, ZoneMap> known = new ConcurrentHashMap<>();

    void remember(int rowGroup, int column, ZoneMap zoneMap) {
        if (known.size() < MAX_ENTRIES) {
            known.putIfAbsent(new SegmentId(rowGroup, column), zoneMap);
        }
    }

    boolean mayMatch(int rowGroup, Map<Integer, ColumnFilter> filters) {
        for (Map.Entry<Integer, ColumnFilter> filter : filters.entrySet()) {
            ZoneMap zoneMap = known.get(new SegmentId(rowGroup, filter.getKey()));
            if (zoneMap != null && !zoneMap.mayMatch(filter.getValue())) {
                return false;
            }
        }
        return true;
    }
}
