package org.legacyfmt.q.storage;

import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;

/**
 * A column of vectors of one type, as written up to kdb+ 3.5. The column file holds where each row ends, counted in
 * elements. The file {@code name#} holds the elements, with no header.
 */
final class NestedColumn extends StoredColumn {
    private final long offset;
    private final QType element;

    NestedColumn(QFile.Source source, long offset, long rows, QType element) {
        super(source, rows);
        this.offset = offset;
        this.element = element;
    }

    @Override
    public QColumnType type(Domains domains, ReadContext context) {
        return QColumnType.vectorsOf(element);
    }

    @Override
    public QColumnReader open(ColumnTarget target) {
        return new Reader(target);
    }

    /** Elements have no header and may start like a compressed file. If that fails to open, the length decides. */
    private QFile openElements(ReadContext context) {
        FileStamp stamp = context.stamp(QFileNames.companion(path(), "#"));
        try {
            return QFile.openAgain(stamp, context);
        } catch (FormatException e) {
            try (QFile ends = source().open(context)) {
                if (ends.int64(offset + (rows() - 1) * Long.BYTES) * element.width() != stamp.size()) {
                    throw e;
                }
            }
            return new QFile.Source(stamp, null).open(context);
        }
    }

    private final class Reader extends ItemReader {
        private final QFile ends;
        private final QFile elements;
        private final long capacity;

        Reader(ColumnTarget target) {
            super(path(), target);
            this.ends = source().open(target.context());
            this.elements = openElements(target.context());
            this.capacity = elements.size() / element.width();
        }

        @Override
        public int batchRows(long first, int limit) {
            // One read serves this pass and the next, which starts at the same row.
            long before = Math.max(0, first - 1);
            ends.load(offset + before * Long.BYTES, (int) (first + limit - before) * Long.BYTES);
            long start = end(first - 1);
            int count = 1;
            while (count < limit && (end(first + count - 1) - start) * element.width() < BATCH_BYTES) {
                count++;
            }
            return count;
        }

        @Override
        void collect(long row, ItemCollector items) {
            long start = end(row - 1);
            long end = end(row);
            if (end < start) {
                throw ends.damaged(offset + row * Long.BYTES, "row " + row + " ends before it starts");
            }
            items.addVector(elements, start * element.width(), element, end - start);
        }

        @Override
        public void close() {
            ends.close();
            elements.close();
        }

        private long end(long row) {
            long at = offset + row * Long.BYTES;
            long end = row < 0 ? 0 : ends.int64(at);
            if (end < 0 || end > capacity) {
                throw ends.damaged(
                        at, "row " + row + " ends at element " + end + ", but " + elements.path() + " has " + capacity);
            }
            return end;
        }
    }
}
