package org.legacyfmt.exec.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicInteger;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.exec.store.ParallelRange;
import org.legacyfmt.expression.Buffers;

/**
 * A hash index of rows that stay where they are, which all threads build together. A key's id is the number of any one
 * row that has it. A single column of longs that lie close together is indexed by a plain array.
 */
public final class RowIndex {
    private static final int ROWS_PER_TASK = 1 << 16;
    private static final int DENSE_SLOTS_PER_ROW = 5;
    private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(int[].class);

    private final FlatVector[] keys;

    /** Ids plus one, or 0 where empty: by distance from {@link #base} if dense, and otherwise by hash. */
    private final int[] slots;

    /** The bits of a slot that its id needs. In a hashed slot the others are a tag from the hash, which spares most comparisons. */
    private final int idMask;

    private final AtomicInteger keyCount = new AtomicInteger();
    private final boolean dense;
    private final long base;

    /** Indexes the rows of at least one column, and writes each one's id. */
    public RowIndex(FlatVector[] keys, int[] ids, Scope scope) {
        int size = ids.length;
        this.keys = keys;
        LongRange span = keys.length == 1 && keys[0] instanceof LongVector longs && !longs.mayHaveNulls()
                ? ParallelRange.of(longs, scope)
                : new LongRange(1, 0);
        long range = span.max() - span.min();
        this.dense = !span.isEmpty()
                && range >= 0
                && range < Math.min(Integer.MAX_VALUE / 2, (long) size * DENSE_SLOTS_PER_ROW);
        this.base = span.min();
        this.idMask = -1 >>> Integer.numberOfLeadingZeros(size | 1);
        this.slots = new int[dense ? (int) range + 1 : ColumnStore.grown(0, 5L * size / 2 + 1)];
        Pipeline.forStretches(scope, size, ROWS_PER_TASK, (start, end) -> {
            long[] hashes = new long[Batch.MAX_ROWS];
            for (int from = start; from < end; from += hashes.length) {
                insert(from, Math.min(hashes.length, end - from), hashes, ids);
            }
            int distinct = 0;
            for (int row = start; row < end; row++) {
                distinct += ids[row] == row ? 1 : 0;
            }
            keyCount.addAndGet(distinct);
        });
    }

    public int keyCount() {
        return keyCount.get();
    }

    /** For one thread. */
    public KeyLookup newLookup() {
        Gatherers flatteners = new Gatherers(keys.length);
        Buffers buffers = new Buffers();
        return (batch, count) -> {
            int[] ids = buffers.ints(count);
            FlatVector[] wanted = flatteners.flatten(batch);
            if (dense) {
                findDense(wanted[0], count, ids);
            } else {
                findHashed(wanted, count, Hashes.ofRows(wanted, 0, count, buffers.longs(count)), ids);
            }
            return ids;
        };
    }

    private void insert(int from, int count, long[] hashes, int[] ids) {
        if (dense) {
            long[] values = ((LongVector) keys[0]).values();
            for (int row = from; row < from + count; row++) {
                ids[row] = claim((int) (values[row] - base), row + 1) - 1;
            }
            return;
        }
        Hashes.ofRows(keys, from, count, hashes);
        // A pass without branches, in which the processor waits for many cache misses at once.
        for (int i = 0; i < count; i++) {
            ids[from + i] = slots[home(hashes[i])];
        }
        for (int i = 0, row = from; i < count; i++, row++) {
            int slot = home(hashes[i]);
            int own = tag(hashes[i]) | (row + 1);
            int held = claim(slot, own);
            while (held != own && !(hasTag(held, hashes[i]) && KeyEquality.holds(keys, idOf(held), keys, row))) {
                slot = next(slot);
                held = claim(slot, own);
            }
            ids[row] = idOf(held);
        }
    }

    /** What a slot holds, which is the given entry if the slot was empty. */
    private int claim(int slot, int entry) {
        int held = slots[slot];
        held = held != 0 ? held : (int) SLOTS.compareAndExchange(slots, slot, 0, entry);
        return held == 0 ? entry : held;
    }

    private void findDense(FlatVector wanted, int count, int[] ids) {
        if (wanted instanceof LongVector vector) {
            long[] values = vector.values();
            for (int row = 0; row < count; row++) {
                ids[row] = denseId(values[row]);
            }
        }
        for (int row = 0; row < count && (wanted.mayHaveNulls() || wanted instanceof ObjectVector); row++) {
            if (wanted.isNull(row)) {
                ids[row] = -1;
            } else if (wanted instanceof ObjectVector) {
                BigInteger units = Values.units(wanted, row);
                ids[row] = units.bitLength() < Long.SIZE ? denseId(units.longValue()) : -1;
            }
        }
    }

    private int denseId(long value) {
        long distance = value - base;
        return distance >= 0 && distance < slots.length ? slots[(int) distance] - 1 : -1;
    }

    /** Each step is a pass of its own, so that the cache misses of many rows overlap. */
    private void findHashed(FlatVector[] wanted, int count, long[] hashes, int[] ids) {
        for (int row = 0; row < count; row++) {
            ids[row] = slots[home(hashes[row])];
        }
        for (int row = 0; row < count; row++) {
            for (int slot = home(hashes[row]);
                    ids[row] != 0 && !hasTag(ids[row], hashes[row]);
                    ids[row] = slots[slot]) {
                slot = next(slot);
            }
            ids[row] = idOf(ids[row]);
        }
        KeyEquality.verify(keys, wanted, count, ids);
        for (int row = 0; row < count; row++) {
            if (ids[row] == KeyEquality.WRONG) {
                ids[row] = probe(hashes[row], wanted, row);
            }
        }
    }

    private int probe(long hash, FlatVector[] wanted, int row) {
        int slot = home(hash);
        while (slots[slot] != 0
                && !(hasTag(slots[slot], hash) && KeyEquality.holds(keys, idOf(slots[slot]), wanted, row))) {
            slot = next(slot);
        }
        return idOf(slots[slot]);
    }

    private int tag(long hash) {
        return (int) hash & ~idMask;
    }

    private boolean hasTag(int entry, long hash) {
        return (entry & ~idMask) == tag(hash);
    }

    private int idOf(int entry) {
        return (entry & idMask) - 1;
    }

    private int home(long hash) {
        return (int) (((hash >>> Integer.SIZE) * slots.length) >>> Integer.SIZE);
    }

    private int next(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }
}
