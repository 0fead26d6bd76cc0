package org.legacyfmt.tde;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.legacyfmt.core.block.BlockEnumerator;
import org.legacyfmt.core.block.CodeFilter;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.tde.storage.RowGroup;
import org.legacyfmt.tde.storage.Segment;
import org.legacyfmt.tde.storage.SegmentLoader;

/** Yields the rows of one row group, with encodings undone and tokens turned into dictionary codes or strings. */
final class TdeEnumerator extends BlockEnumerator {
    private final RowGroup group;
    private final Map<Integer, SegmentLoader> loaders;
    private final ZoneMaps zoneMaps;
    private final Map<Integer, Segment> segments = new HashMap<>();

    TdeEnumerator(RowGroup group, ScanRequest request, Map<Integer, SegmentLoader> loaders, ZoneMaps zoneMaps) {
        super(request, group.rows());
        this.group = group;
        this.loaders = loaders;
        this.zoneMaps = zoneMaps;
    }

    @Override
    public void close() {
        super.close();
        segments.clear();
    }

    @Override
    protected ColumnValues load(int column) {
        return segment(column).values();
    }

    @Override
    protected CodeFilter translate(int column, ColumnFilter filter) {
        Segment segment = segment(column);
        zoneMaps.remember(group.number(), column, segment.zoneMap());
        return segment.zoneMap().mayMatch(filter) ? segment.values().translate(filter) : CodeFilter.NONE;
    }

    @Override
    protected long longestValue(int column) {
        return loader(column).longestValue(() -> segment(column));
    }

    private Segment segment(int column) {
        return segments.computeIfAbsent(column, unused -> loader(column).load(group));
    }

    private SegmentLoader loader(int column) {
        return requireNonNull(loaders.get(column));
    }
}
