package org.legacyfmt.exec.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;

/**
 * Radix partitioning: spreads rows by some bits of a hash of their keys, so that equal keys meet in one partition, which
 * one thread can work on alone. Partitions stay in memory while there is room, and go on to disk after that.
 */
public final class HashPartitions {
    private static final int BITS = 6;
    public static final int COUNT = 1 << BITS;

    /** Each level splits by other bits of the hash, and this is the last that has any left. */
    public static final int LAST_LEVEL = Long.SIZE / BITS - 1;

    private static final long MAX_BUFFER_BYTES = 4 << 20;

    /** A writer samples the keys whose hashes start with so many zeros, until it has {@link #MAX_SAMPLE} of them. */
    private static final int SAMPLE_BITS = 11;

    private static final int MAX_SAMPLE = 4096;

    private final Scope scope;
    private final List<DataType> types;
    private final List<Integer> keys;
    private final int level;
    private final Account account;
    private final Reservation memory;
    private final List<Partition> partitions;
    private long bytesInMemory;
    private boolean spills;

    /** Memory and the file are held until the scope closes. */
    public HashPartitions(Scope scope, List<DataType> types, List<Integer> keys, int level) {
        SpillFile file = new SpillFile(scope);
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.level = level;
        this.account = scope.newAccount();
        this.memory = account.newReservation();
        this.partitions = Stream.generate(() -> new Partition(file.newRun(types)))
                .limit(COUNT)
                .toList();
    }

    public Partition partition(int number) {
        return partitions.get(number);
    }

    /** For one thread. Rows keep their order within each partition, as far as they came through one writer. */
    public Writer newWriter() {
        return new Writer();
    }

    /** Half the limit is left to whoever reads the partitions. */
    private synchronized boolean tryKeep(Partition partition, PackedRows batch, int size) {
        long bytes = batch.bytes();
        spills = spills || bytesInMemory + bytes > scope.memoryLimit() / 2 || !memory.tryHold(bytesInMemory + bytes);
        partition.bytes += batch.unpackedBytes();
        partition.rows += size;
        if (!spills) {
            partition.inMemory.add(batch);
            partition.held += bytes;
            bytesInMemory += bytes;
        }
        return !spills;
    }

    /** The rows of one partition, which can be read any number of times once all writers have finished. */
    public final class Partition {
        private final SpilledRun onDisk;
        private final List<PackedRows> inMemory = new ArrayList<>();
        private long rows;
        private long bytes;
        private long held;

        private Partition(SpilledRun onDisk) {
            this.onDisk = onDisk;
        }

        public long rows() {
            return rows;
        }

        /** What all its rows would take in memory. */
        public long bytes() {
            return bytes;
        }

        /** Its batches are flat, and stay valid for as long as they are kept. */
        public Batches read() {
            Iterator<PackedRows> kept = inMemory.iterator();
            Batches spilled = onDisk.read();
            return () -> kept.hasNext() ? kept.next().unpack() : spilled.next();
        }

        /** Frees its memory, after the last reading. */
        public void release() {
            synchronized (HashPartitions.this) {
                inMemory.clear();
                bytesInMemory -= held;
                held = 0;
                memory.shrinkTo(bytesInMemory);
            }
        }
    }

    /** Buffers rows, so that each partition gets them in batches of a useful size. */
    public final class Writer implements Sink {
        private final Reservation bufferMemory = account.newReservation();
        private final Set<Long> sample = new HashSet<>();
        private final Gatherers gatherers = new Gatherers(types.size());
        private RowStore buffer = new RowStore(types);
        private long sampledRows;

        private Writer() {}

        @Override
        public void add(Batch batch) {
            buffer.append(batch);
            if (!bufferMemory.tryHold(buffer.bytes())) {
                finish();
            } else if (buffer.usedBytes() > Math.min(MAX_BUFFER_BYTES, scope.memoryLimit() / (8L * scope.threads()))) {
                InliningBarrier.run(this::flush);
            }
        }

        /** More rows may follow. */
        @Override
        public void finish() {
            flush();
            buffer = new RowStore(types);
            bufferMemory.release();
        }

        /** An estimate of how many of the rows written so far there are for each key. */
        public double rowsPerKey() {
            return sample.isEmpty() ? 1 : sampledRows / (double) sample.size();
        }

        private void flush() {
            FlatVector[] columns = buffer.columns();
            int size = buffer.size();
            long[] hashes = Hashes.ofRows(
                    keys.stream().map(key -> columns[key]).toArray(FlatVector[]::new), 0, size, new long[size]);
            int[] ends = new int[COUNT + 1];
            for (long hash : hashes) {
                ends[partitionOf(hash) + 1]++;
                if (hash >>> (Long.SIZE - SAMPLE_BITS) == 0 && sample.size() < MAX_SAMPLE) {
                    sample.add(hash);
                    sampledRows++;
                }
            }
            for (int partition = 0; partition < COUNT; partition++) {
                ends[partition + 1] += ends[partition];
            }
            int[] rows = new int[size];
            for (int row = 0; row < size; row++) {
                rows[ends[partitionOf(hashes[row])]++] = row;
            }
            int step = buffer.rowsPerBatch();
            for (int partition = 0, start = 0; partition < COUNT; start = ends[partition++]) {
                for (int from = start; from < ends[partition]; from += step) {
                    Partition target = partitions.get(partition);
                    int[] some = Arrays.copyOfRange(rows, from, Math.min(from + step, ends[partition]));
                    InliningBarrier.run(() -> write(target, columns, some));
                }
            }
            buffer.clear();
        }

        private void write(Partition partition, FlatVector[] columns, int[] rows) {
            List<Vector> picked = gatherers.gather(Arrays.asList(columns), rows, rows.length);
            if (!tryKeep(partition, new PackedRows(picked, rows.length), rows.length)) {
                partition.onDisk.add(Batch.of(rows.length, picked));
            }
        }

        private int partitionOf(long hash) {
            return (int) (hash >>> (level * BITS)) & (COUNT - 1);
        }
    }
}
