package org.legacyfmt.exec.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Scope;

/** Flat copies of batches, which can be put together into whole columns once they are all there. */
public final class Chunks {
    private static final int BYTES_PER_VECTOR = 100;

    /** Rows whose positions count on from that of the first. */
    public record Chunk(long position, int size, List<FlatVector> columns) {
        /** Copies the first columns of a batch. */
        public static Chunk of(long position, Batch batch, int width) {
            List<FlatVector> columns = new ArrayList<>(width);
            for (Vector column : Columns.all(batch, width)) {
                columns.add(column instanceof FlatVector flat ? flat.copy() : column.flat());
            }
            return new Chunk(position, batch.size(), columns);
        }

        public Batch asBatch() {
            return Batch.of(size, columns);
        }
    }

    private final List<DataType> types;
    private final List<Chunk> chunks = new ArrayList<>();
    private long rows;
    private long bytes;

    public Chunks(List<DataType> types) {
        this.types = types;
    }

    public void add(Chunk chunk) {
        chunks.add(chunk);
        rows += chunk.size();
        bytes += BYTES_PER_VECTOR;
        chunk.columns().forEach(column -> bytes += BYTES_PER_VECTOR + column.retainedBytes());
    }

    public int rows() {
        return Math.toIntExact(rows);
    }

    public long bytes() {
        return bytes;
    }

    /** Hands over the chunks. */
    public List<Chunk> takeAll() {
        List<Chunk> taken = new ArrayList<>(chunks);
        chunks.clear();
        return taken;
    }

    /** Turns the chunks into columns, in the order of their positions. It lets go of each column's pieces as it goes. */
    public FlatVector[] concatenate(Scope scope) {
        List<Chunk> all = takeAll();
        all.sort(Comparator.comparingLong(Chunk::position));
        FlatVector[] columns = new FlatVector[types.size()];
        FlatVector gone = new LongVector(new long[0], null, 0);
        Arrays.setAll(columns, column -> {
            scope.check();
            return Concatenation.of(
                    types.get(column),
                    all.stream().map(chunk -> chunk.columns().set(column, gone)).toList(),
                    scope);
        });
        return columns;
    }
}
