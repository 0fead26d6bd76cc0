package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.q.storage.Payload.Field;
import org.legacyfmt.q.storage.Payload.Form;

/**
 * Gathers one column of a batch from many messages. Elements of a fixed width are copied side by side and decoded
 * together, one run of a stored type at a time. Symbols and lists go to an {@link ItemCollector}.
 */
final class LogColumn {
    private final QFile file;
    private final SerializedValues values;
    private final ColumnTarget target;
    private final boolean fixedWidth;
    private final Map<QType, Decoder> decoders = new EnumMap<>(QType.class);

    private Field field = new Field();
    private long position;

    /** The field, if it is a table, and the next row of it. */
    private @Nullable Value table;

    private int tableRow;

    private final byte[] run;
    private QType runType;
    private int runRows;
    private @Nullable VectorBuilder earlierRuns;
    private @Nullable ItemCollector items;
    private @Nullable Vector batch;

    LogColumn(QFile file, ColumnTarget target) {
        this.file = file;
        this.values = new SerializedValues(file, 0);
        this.target = target;
        this.runType = target.type().element();
        this.fixedWidth = target.type().form() == QColumnType.Form.ATOM && runType != QType.SYMBOL;
        this.run = new byte[fixedWidth ? Batch.MAX_ROWS * Math.max(runType.width(), Long.BYTES) : 0];
    }

    /** Turns to the column of the next payload. */
    void begin(Field next) {
        field = next;
        position = next.start;
        if (next.form == Form.TABLE) {
            values.seek(position);
            table = values.read(target, Allowance.forItems(file.path()), 0);
            tableRow = 0;
        }
    }

    /** How many of the next rows make a batch of moderate size: from 1 to {@code limit}. */
    int batchRows(int limit) {
        if (fixedWidth || field.form == Form.VECTOR) {
            return limit;
        }
        if (field.form != Form.ITEMS) {
            return (int) Math.max(1, Math.min(limit, ItemReader.BATCH_BYTES / bytesPerRow()));
        }
        if (field.end - position <= ItemReader.BATCH_BYTES) {
            return limit;
        }
        values.seek(position);
        int rows = 0;
        for (; rows < limit && values.position() - position < ItemReader.BATCH_BYTES; rows++) {
            values.skip(0);
        }
        return rows;
    }

    /** Adds the next rows to the batch, and returns the stored bytes of those that vary in length. */
    long append(int rows) {
        if (fixedWidth) {
            appendElements(rows);
            return 0;
        }
        if (items == null) {
            items = new ItemCollector(file.path(), target, Batch.MAX_ROWS);
        }
        long start = position;
        for (int row = 0; row < rows; row++) {
            appendItem(items);
        }
        return position == start ? rows * bytesPerRow() : position - start;
    }

    void endBatch() {
        if (items != null) {
            batch = items.build();
        } else if (earlierRuns != null) {
            batch = endRun().build();
        } else {
            batch = runRows == 0 ? null : decodeRun();
        }
        items = null;
        earlierRuns = null;
    }

    Vector batch() {
        return requireNonNull(batch, "There is no batch");
    }

    private long bytesPerRow() {
        long bytes = field.end - field.start;
        return Math.max(
                1, field.form == Form.TABLE ? bytes / requireNonNull(table).size() : bytes);
    }

    private void appendElements(int rows) {
        QType stored = field.type.element();
        if (stored != runType && runRows > 0) {
            endRun();
        }
        runType = stored;
        int width = stored.width();
        boolean repeated = field.form == Form.SINGLE;
        int length = repeated ? width : rows * width;
        int at = file.load(position, length);
        for (int done = 0; done < rows * width; done += length) {
            System.arraycopy(file.window(), at, run, runRows * width + done, length);
        }
        position += repeated ? 0 : length;
        runRows += rows;
    }

    private void appendItem(ItemCollector collector) {
        values.seek(position);
        if (field.form == Form.TABLE) {
            collector.add(requireNonNull(table).at(tableRow++));
        } else if (field.type.form() != QColumnType.Form.ATOM) {
            values.collect(collector, target);
        } else if (field.type.element() == QType.SYMBOL) {
            collector.addSymbol(file, position, values.skipSymbol());
        } else {
            // q stores strings that are all of one letter as a vector of chars.
            collector.addVector(file, position, QType.CHAR, 1);
            values.seek(position + 1);
        }
        if (field.form != Form.SINGLE) {
            position = values.position();
        }
    }

    private VectorBuilder endRun() {
        if (earlierRuns == null) {
            earlierRuns = new VectorBuilder(target.type().sqlType(), Batch.MAX_ROWS);
        }
        Vector decoded = decodeRun();
        for (int row = 0; row < decoded.size(); row++) {
            earlierRuns.appendRow(decoded, row);
        }
        return earlierRuns;
    }

    private Vector decodeRun() {
        Vector stored = decoders.computeIfAbsent(runType, type -> Decoder.of(type, target))
                .decode(ByteBuffer.wrap(run).order(LITTLE_ENDIAN), runRows);
        runRows = 0;
        return Widening.widen(stored, runType, target.type().element());
    }
}
