package org.legacyfmt.tde;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.tde.storage.RowGroup;
import org.legacyfmt.tde.storage.SegmentLoader;
import org.legacyfmt.tde.storage.TableStreams;

/** A table as one scan reads it: the row groups that its filters left, and a loader for each column that it uses. */
final class TdePart implements Part {
    private final TableStreams streams;
    private final int[] rowGroups;
    private final ScanRequest request;
    private final ZoneMaps zoneMaps;
    private final Map<Integer, SegmentLoader> loaders;

    TdePart(TableStreams streams, int[] rowGroups, ScanRequest request, ZoneMaps zoneMaps) {
        this.streams = streams;
        this.rowGroups = rowGroups;
        this.request = request;
        this.zoneMaps = zoneMaps;
        this.loaders =
                Maps.toMap(Iterables.concat(request.columns(), request.filters().keySet()), streams::loader);
    }

    @Override
    public String name() {
        return "table";
    }

    @Override
    public long rowCount() {
        return streams.rows();
    }

    @Override
    public long storedBytes() {
        return streams.storedBytes();
    }

    @Override
    public List<Split> splits() {
        return Lists.transform(Ints.asList(rowGroups), number -> split(streams.rowGroup(number)));
    }

    private Split split(RowGroup group) {
        return new Split() {
            @Override
            public BatchEnumerator open() {
                return new TdeEnumerator(group, request, loaders, zoneMaps);
            }

            @Override
            public long heldBytes() {
                return streams.heldBytes(group, loaders.keySet());
            }
        };
    }
}
