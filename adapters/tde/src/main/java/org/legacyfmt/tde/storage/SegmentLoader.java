package org.legacyfmt.tde.storage;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.legacyfmt.core.Cache;

/** Loads the segments of one column for one scan, throughout which it holds the column's dictionary. Thread-safe. */
public final class SegmentLoader {
    private static final int DICTIONARY = -1;

    private final PinnedFile source;
    private final ColumnStreams streams;
    private final boolean heapStaysOnDisk;
    private final Cache cache;
    private final Object key;
    private final Supplier<TokenDictionary> dictionary = Suppliers.memoize(this::loadDictionary);

    private record SegmentKey(Object column, int rowGroup) {}

    /** The key names the column in the cache. */
    SegmentLoader(PinnedFile source, ColumnStreams streams, boolean heapStaysOnDisk, Cache cache, Object key) {
        this.source = source;
        this.streams = streams;
        this.heapStaysOnDisk = heapStaysOnDisk;
        this.cache = cache;
        this.key = key;
    }

    public Segment load(RowGroup group) {
        SegmentKey segmentKey = new SegmentKey(key, group.number());
        if (!streams.descriptor().hasTokens() || heapStaysOnDisk) {
            return cache.get(segmentKey, Segment.class, () -> decode(group));
        }
        TokenDictionary tokens = dictionary.get();
        return cache.get(
                        segmentKey,
                        CodedSegment.class,
                        () -> source.read(file -> CodedSegment.read(file, streams.cells(), group, tokens)))
                .with(tokens.values());
    }

    /** An upper bound on the bytes of one string, or 0 for other types. Only a heap on disk needs the segment for it. */
    public long longestValue(Supplier<Segment> segment) {
        if (streams.descriptor().builtin() != null) {
            return 0;
        }
        if (heapStaysOnDisk) {
            return segment.get().values().longestValue();
        }
        return dictionary.get().values().longest();
    }

    long[] cells(RowGroup group) {
        return source.read(file -> streams.cells().readLongs(file, group.firstRow(), group.rows()));
    }

    private Segment decode(RowGroup group) {
        ColumnDescriptor column = streams.descriptor();
        CellStream cells = streams.cells();
        BuiltinType builtin = column.builtin();
        Segment segment = builtin == null
                ? HeapStrings.decode(source, streams.dictionary(), column, cells(group), cells.mask())
                : source.read(file ->
                        FixedWidthDecoder.decode(builtin, cells, file, group.firstRow(), group.rows(), column.place()));
        if (segment.zoneMap().hasNulls() && !column.mayHoldNulls()) {
            throw column.unexpectedNull();
        }
        return segment;
    }

    private TokenDictionary loadDictionary() {
        return cache.share(
                new SegmentKey(key, DICTIONARY),
                TokenDictionary.class,
                streams.dictionaryBytes(),
                () -> source.read(streams::readDictionary));
    }
}
