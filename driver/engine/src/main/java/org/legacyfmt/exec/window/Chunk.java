package org.legacyfmt.exec.window;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** Whole partitions in memory, sorted, on one thread. The last column holds each row's number, as its position. */
final class Chunk {
    static final String WHAT = "the rows of one window partition";

    /** Its number, its partition and its peer group, and their bounds. */
    static final int BYTES_PER_ROW = 24;

    private final List<DataType> types;
    private final FlatVector[] columns;
    private final int size;
    private final int rowsPerBatch;
    private final Reservation memory;
    private final Scope scope;
    private final Ranges partitions;
    private final Ranges peers;
    private long bytes;

    Chunk(Plan.Window plan, RowStore store, Reservation memory, Scope scope) {
        this.types = NumberedBatch.types(plan.input().types());
        this.size = store.size();
        this.rowsPerBatch = store.rowsPerBatch();
        this.columns = Arrays.copyOf(store.columns(), types.size());
        columns[types.size() - 1] = new LongVector(LongStream.range(0, size).toArray(), null, size);
        this.memory = memory;
        this.scope = scope;
        this.bytes = store.bytes() + (long) size * BYTES_PER_ROW;
        List<SortKey> partitionKeys = RowOrder.ascending(plan.partitionKeys());
        this.partitions = new Ranges(columns, size, partitionKeys, scope);
        this.peers = new Ranges(columns, size, concat(partitionKeys, plan.orderKeys()), scope);
    }

    int size() {
        return size;
    }

    int rowsPerBatch() {
        return rowsPerBatch;
    }

    List<DataType> types() {
        return types;
    }

    FlatVector[] columns() {
        return columns;
    }

    Ranges partitions() {
        return partitions;
    }

    Ranges peers() {
        return peers;
    }

    Cancellation cancellation() {
        return scope;
    }

    /** The value of an integer column in a row where it is not NULL. */
    long integer(int column, int row) {
        return ((LongVector) columns[column]).values()[row];
    }

    /** Accounts for something that lasts as long as the chunk. */
    void reserve(long more) {
        bytes += more;
        borrow(0);
    }

    /** Accounts for something that lasts for one batch. */
    void borrow(long more) {
        memory.hold(bytes + more, WHAT);
    }

    void release() {
        memory.release();
    }
}
