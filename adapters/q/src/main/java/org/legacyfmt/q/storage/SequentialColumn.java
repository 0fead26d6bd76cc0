package org.legacyfmt.q.storage;

import com.google.common.primitives.ImmutableLongArray;

/** A serialized vector of symbols or general list. A sparse index of marks finds a row without a full walk. */
final class SequentialColumn extends StoredColumn {
    static final int ROWS_PER_MARK = 1024;

    private final QColumnType type;
    private final VectorAttribute attribute;
    /** Where every 1024th row starts, and then where the column ends. */
    private final ImmutableLongArray marks;

    SequentialColumn(
            QFile.Source source, long rows, QColumnType type, VectorAttribute attribute, ImmutableLongArray marks) {
        super(source, rows);
        this.type = type;
        this.attribute = attribute;
        this.marks = marks;
    }

    @Override
    public QColumnType type(Domains domains, ReadContext context) {
        return type;
    }

    @Override
    public VectorAttribute attribute() {
        return attribute;
    }

    @Override
    public QColumnReader open(ColumnTarget target) {
        if (holdsSymbols() && !target.type().isText() && !target.type().isJson()) {
            throw target.otherType(type.qName());
        }
        return new Reader(target);
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + (long) marks.length() * Long.BYTES;
    }

    private boolean holdsSymbols() {
        return type.form() == QColumnType.Form.ATOM;
    }

    private final class Reader extends ItemReader {
        private final ColumnTarget target;
        private final QFile file;
        private final SerializedValues values;
        private long nextRow;
        /** The start of the current batch. Reading the batch again seeks back here, and not to the last mark. */
        private long batchRow;

        private long batchOffset;

        Reader(ColumnTarget target) {
            super(path(), target);
            this.target = target;
            this.file = source().open(target.context());
            this.values = new SerializedValues(file, marks.get(0));
            this.batchOffset = marks.get(0);
        }

        @Override
        public int batchRows(long first, int limit) {
            moveTo(first);
            batchRow = first;
            batchOffset = values.position();
            if (marks.get((int) ((first + limit - 1) / ROWS_PER_MARK) + 1) - batchOffset <= BATCH_BYTES) {
                return limit;
            }
            while (nextRow - first < limit && values.position() - batchOffset < BATCH_BYTES) {
                step();
            }
            return (int) (nextRow - first);
        }

        @Override
        void collect(long row, ItemCollector items) {
            moveTo(row);
            if (holdsSymbols()) {
                items.addSymbol(file, values.position(), values.skipSymbol());
            } else {
                values.collect(items, target);
            }
            nextRow++;
        }

        @Override
        public void close() {
            file.close();
        }

        private void moveTo(long row) {
            long markRow = row - row % ROWS_PER_MARK;
            if (nextRow > row || nextRow < markRow) {
                boolean inBatch = batchRow >= markRow && batchRow <= row;
                nextRow = inBatch ? batchRow : markRow;
                values.seek(inBatch ? batchOffset : marks.get((int) (row / ROWS_PER_MARK)));
            }
            while (nextRow < row) {
                step();
            }
        }

        private void step() {
            if (holdsSymbols()) {
                values.skipSymbol();
            } else {
                values.skip(0);
            }
            nextRow++;
        }
    }
}
