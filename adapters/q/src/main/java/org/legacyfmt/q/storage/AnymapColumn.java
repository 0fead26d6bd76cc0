package org.legacyfmt.q.storage;

import org.legacyfmt.core.Cache;
import org.legacyfmt.core.vector.Batch;

/** A list column as written from kdb+ 3.6: one reference for each row, into the {@link AnymapItems} of {@code name#}. */
final class AnymapColumn extends StoredColumn {
    private static final int SAMPLE_RUNS = 16;
    private static final int SAMPLE_RUN_ROWS = 4096;
    private static final int SHORT_SAMPLE_ROWS = 256;
    private static final int SAMPLE_RUN_BYTES = 1 << 20;

    AnymapColumn(QFile.Source source, long rows) {
        super(source, rows);
    }

    @Override
    public QColumnType type(Domains domains, ReadContext context) {
        return sampledType(SAMPLE_RUNS, SAMPLE_RUN_ROWS, context);
    }

    @Override
    public QColumnType likelyType(Domains domains, ReadContext context) {
        return sampledType(1, SHORT_SAMPLE_ROWS, context);
    }

    @Override
    public QColumnReader open(ColumnTarget target) {
        return new Reader(target);
    }

    private QColumnType sampledType(int runs, int runRows, ReadContext context) {
        return rows() == 0
                ? QColumnType.UNTYPED
                : context.cached(source().stamp(), runs, Sample.class, () -> sample(runs, runRows, context))
                        .type();
    }

    /** Looks at the heads of the items in runs spread over the column, which in a small one are all of them. */
    private Sample sample(int runs, int runRows, ReadContext context) {
        QColumnType type = QColumnType.UNTYPED;
        try (QFile references = source().open(context);
                AnymapItems items = new AnymapItems(path(), context)) {
            long runLength = (rows() + runs - 1) / runs;
            for (long start = 0; start < rows(); start += runLength) {
                long end = Math.min(rows(), start + Math.min(runLength, runRows));
                long limit = AnymapItems.offset(reference(references, start)) + SAMPLE_RUN_BYTES;
                for (long row = start; row < end; row++) {
                    long reference = reference(references, row);
                    type = type.merge(items.typeOf(reference));
                    if (AnymapItems.offset(reference) > limit) {
                        break;
                    }
                }
            }
        }
        return new Sample(type);
    }

    private static long reference(QFile references, long row) {
        return references.int64(ColumnHeader.PAGE + row * Long.BYTES);
    }

    private record Sample(QColumnType type) implements Cache.Entry {
        @Override
        public long retainedBytes() {
            return ReadContext.KEY_BYTES;
        }
    }

    private final class Reader extends ItemReader {
        private final ColumnTarget target;
        private final QFile references;
        private final AnymapItems items;

        /** The references from the row {@code loadedFirst} on. A batch goes over them twice: to weigh and to read. */
        private final long[] loaded = new long[(int) Math.min(Batch.MAX_ROWS, rows())];

        private long loadedFirst;
        private int loadedCount;

        Reader(ColumnTarget target) {
            super(path(), target);
            this.target = target;
            this.references = source().open(target.context());
            this.items = new AnymapItems(path(), target.context());
        }

        /** Items mostly lie in row order, so the distance to the next tells a size without reading the item. */
        @Override
        public int batchRows(long first, int limit) {
            long bytes = 0;
            if (first + limit > loadedFirst + loadedCount) {
                load(first);
            }
            long previous = referenceOf(first);
            for (int count = 1; count < limit; count++) {
                long next = referenceOf(first + count);
                long distance = AnymapItems.offset(next) - AnymapItems.offset(previous);
                bytes += distance > 0 && distance < BATCH_BYTES ? distance : items.weigh(previous, BATCH_BYTES);
                if (bytes >= BATCH_BYTES) {
                    return count;
                }
                previous = next;
            }
            return limit;
        }

        @Override
        void collect(long row, ItemCollector collector) {
            items.collect(referenceOf(row), collector, target.place());
        }

        @Override
        public void close() {
            references.close();
            items.close();
        }

        private long referenceOf(long row) {
            if (row < loadedFirst || row >= loadedFirst + loadedCount) {
                load(row);
            }
            return loaded[(int) (row - loadedFirst)];
        }

        private void load(long first) {
            loadedCount = 0;
            int count = (int) Math.min(loaded.length, rows() - first);
            references
                    .view(ColumnHeader.PAGE + first * Long.BYTES, count * Long.BYTES)
                    .asLongBuffer()
                    .get(loaded, 0, count);
            loadedFirst = first;
            loadedCount = count;
        }
    }
}
