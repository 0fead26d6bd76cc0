package org.legacyfmt.exec.store;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;

/** Spreads rows over runs by a hash of their keys, so that equal keys meet in a run that may fit in memory. */
public final class HashPartitions {
    private static final int BITS = 6;

    public static final int COUNT = 1 << BITS;

    /** Each level splits by other bits of the hash, and this is the last that has any left. */
    public static final int LAST_LEVEL = Long.SIZE / BITS - 1;

    private static final long MAX_BUFFER_BYTES = 64 << 10;

    private final List<DataType> types;
    private final List<Integer> keys;
    private final int level;
    private final long bufferBytes;
    private final List<SpilledRun> runs;

    public HashPartitions(Scope scope, SpillFile file, List<DataType> types, List<Integer> keys, int level) {
        this.types = types;
        this.keys = keys;
        this.level = level;
        this.bufferBytes = Math.min(MAX_BUFFER_BYTES, scope.memoryLimit() / (8L * COUNT * scope.threads()));
        this.runs = Stream.generate(() -> file.newRun(types)).limit(COUNT).toList();
    }

    public SpilledRun run(int partition) {
        return runs.get(partition);
    }

    /** Rows keep their order within each run, as far as they came through one writer. */
    public Sink newWriter() {
        return new Writer();
    }

    private final class Writer implements Sink {
        private final List<RowStore> buffers =
                Stream.generate(() -> new RowStore(types)).limit(COUNT).toList();
        private final Gatherers flatteners = new Gatherers(types.size());
        private final Gatherers gatherers = new Gatherers(types.size());
        private final long[] hashes = new long[Batch.MAX_ROWS];
        private final int[] rows = new int[Batch.MAX_ROWS];
        private final int[] ends = new int[COUNT + 1];

        @Override
        public void add(Batch batch) {
            FlatVector[] columns = flatteners.flatten(batch);
            orderByPartition(columns, batch.size());
            for (int column = 0; column < columns.length; column++) {
                columns[column] = (FlatVector) gatherers.get(column).gather(columns[column], rows, batch.size());
            }
            for (int partition = 0, start = 0; partition < COUNT; start = ends[partition++]) {
                RowStore buffer = buffers.get(partition);
                if (buffer.size() + ends[partition] - start > Batch.MAX_ROWS) {
                    flush(partition);
                }
                buffer.append(columns, start, ends[partition]);
                if (buffer.usedBytes() > bufferBytes) {
                    flush(partition);
                }
            }
        }

        @Override
        public void finish() {
            for (int partition = 0; partition < COUNT; partition++) {
                flush(partition);
            }
        }

        private void orderByPartition(FlatVector[] columns, int size) {
            Arrays.fill(hashes, 0, size, 0);
            for (int key : keys) {
                Hashes.mixInto(hashes, columns[key], size);
            }
            Arrays.fill(ends, 0);
            for (int row = 0; row < size; row++) {
                ends[partitionOf(row) + 1]++;
            }
            for (int partition = 0; partition < COUNT; partition++) {
                ends[partition + 1] += ends[partition];
            }
            for (int row = 0; row < size; row++) {
                rows[ends[partitionOf(row)]++] = row;
            }
        }

        private int partitionOf(int row) {
            return (int) (hashes[row] >>> (level * BITS)) & (COUNT - 1);
        }

        private void flush(int partition) {
            RowStore buffer = buffers.get(partition);
            if (buffer.size() > 0) {
                runs.get(partition).add(buffer.asBatch());
                buffer.clear();
            }
        }
    }
}
