package org.legacyfmt.q.storage;

import com.google.common.base.Strings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Turns the messages of some signatures in one chunk of a log into batches of columns. For one thread. */
public final class LogReader implements AutoCloseable {
    private final GzipCopies.Content content;
    private final long end;
    private final MessageCursor<Source> cursor;
    private final LogColumn[] columns;
    private final long[] messages = new long[Batch.MAX_ROWS];
    private final String[] functions = new String[Batch.MAX_ROWS];

    private long message;
    private String function = "";
    private long rowsLeftInChunk;
    private int rowsLeftInPayload;
    private int size;

    /** @param columns the column of the messages that each target reads; null if they belong to another table */
    private record Source(String function, @Nullable List<Integer> columns) {}

    LogReader(
            GzipCopies.Content content,
            LogIndex.Chunk chunk,
            Map<MessageSignature, List<Integer>> wanted,
            List<ColumnTarget> targets,
            ReadContext context) {
        QFile file = content.file();
        this.content = content;
        this.end = chunk.end();
        this.cursor = new MessageCursor<>(
                file, chunk.start(), context, signature -> new Source(signature.function(), wanted.get(signature)));
        this.columns =
                targets.stream().map(target -> new LogColumn(file, target)).toArray(LogColumn[]::new);
        this.message = chunk.itemsBefore();
        this.rowsLeftInChunk = chunk.rowsOf(wanted.keySet());
    }

    /** Reads the next batch, and returns false at the end. */
    public boolean next() {
        size = 0;
        long listBytes = 0;
        while (size < Batch.MAX_ROWS && listBytes < ItemReader.BATCH_BYTES && rowsLeftInChunk > 0) {
            if (rowsLeftInPayload == 0) {
                nextPayload();
            }
            int rows = Math.min(rowsLeftInPayload, Batch.MAX_ROWS - size);
            for (int column = 0; column < columns.length && rows > 1; column++) {
                rows = columns[column].batchRows(rows);
            }
            for (LogColumn column : columns) {
                listBytes += column.append(rows);
            }
            for (int row = 0; row < rows; row++, size++) {
                messages[size] = message;
                functions[size] = function;
            }
            rowsLeftInPayload -= rows;
            rowsLeftInChunk -= rows;
        }
        for (LogColumn column : columns) {
            column.endBatch();
        }
        return size > 0;
    }

    public int size() {
        return size;
    }

    /** The batch's values of one target. */
    public Vector column(int target) {
        return columns[target].batch();
    }

    /** The number of each row's message, counting every item of the log from 1. */
    public Vector messages() {
        return new LongVector(messages, null, size);
    }

    /** The function that each row's message calls, or NULL if it has no name. */
    public Vector functions() {
        VectorBuilder names = new VectorBuilder(DataType.VARCHAR, size);
        for (int row = 0; row < size; row++) {
            names.append(Strings.emptyToNull(functions[row]));
        }
        return names.build();
    }

    @Override
    public void close() {
        content.close();
    }

    /** Moves to the next wanted payload with rows, which the index has promised. */
    private void nextPayload() {
        while (true) {
            while (!cursor.nextPayload()) {
                if (cursor.end() >= end) {
                    throw FormatException.changed(content.file().path());
                }
                cursor.nextItem();
                message++;
            }
            Source source = cursor.signature();
            List<Integer> positions = source.columns();
            Payload payload = cursor.payload();
            if (positions != null && payload.rows() > 0) {
                for (int column = 0; column < columns.length; column++) {
                    columns[column].begin(payload.field(positions.get(column)));
                }
                function = source.function();
                rowsLeftInPayload = payload.rows();
                return;
            }
        }
    }
}
