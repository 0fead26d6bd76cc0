package org.legacyfmt.q.storage;

import java.nio.charset.Charset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Heap;

/** Loads domains through the process's cache, so that all connections share one copy, which counts in their budget. */
final class DomainLoader {

    /** A file up to this size becomes one dictionary, over which the engine computes once for each symbol. */
    private static final long MAX_DICTIONARY_BYTES = Math.min(Heap.SIZE / 64, 32 << 20);

    /** With symbols of four letters, a dictionary takes about this many times the size of its file. */
    private static final int DICTIONARY_GROWTH = 3;

    private static final int FILE_BYTES_PER_INDEX_BYTE = 16;

    /** @param nonce null, or an object of its own if the file could still change under the same stamp */
    private record Key(
            DomainFingerprint state,
            Charset charset,
            Class<?> type,
            @Nullable Object nonce) {}

    private DomainLoader() {}

    static Domain load(DomainFingerprint state, ReadContext context) {
        return load(state, MAX_DICTIONARY_BYTES, Heap.SIZE / 4, context);
    }

    static Domain load(DomainFingerprint state, long maxDictionaryBytes, long pageBytes, ReadContext context) {
        long size = context.cached(state.stamp(), Size.class, () -> new Size(read(state, QFile::size, context)))
                .bytes();
        if (size <= maxDictionaryBytes) {
            return share(state, Symbols.class, size * DICTIONARY_GROWTH, file -> Symbols.read(file, context), context);
        }
        PagedDomain.SparseIndex index = share(
                state, PagedDomain.SparseIndex.class, size / FILE_BYTES_PER_INDEX_BYTE, PagedDomain::index, context);
        return new PagedDomain(state.stamp(), index, pageBytes, context);
    }

    /** The size of a file once it is expanded. */
    private record Size(long bytes) implements Cache.Entry {
        @Override
        public long retainedBytes() {
            return ReadContext.KEY_BYTES;
        }
    }

    private static <T extends Cache.Entry> T share(
            DomainFingerprint state,
            Class<T> type,
            long expectedBytes,
            Function<QFile, T> reader,
            ReadContext context) {
        Key key = new Key(state, context.charset(), type, state.settled() ? null : new Object());
        return context.cache().share(key, type, expectedBytes, () -> read(state, reader, context));
    }

    private static <T> T read(DomainFingerprint state, Function<QFile, T> reader, ReadContext context) {
        try (QFile file = QFile.openAppendable(state.stamp(), context)) {
            T value = reader.apply(file);
            state.checkOnlyAppended();
            return value;
        }
    }
}
