package org.legacyfmt.exec.partition;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.exec.store.StoredRows;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.plan.SortKey;

/**
 * Whole partitions in order, for one thread, with access to any row. Small ones share one page in memory. A large one has
 * many pages, which may be on disk, so that only a bit for each row has to stay in memory.
 */
public final class PartitionedRows {
    private static final int CACHED_PAGES = 8;

    private final Scope scope;
    private final List<DataType> types;
    private final List<RowPage> pages;
    private final List<SortKey> order;
    private final int[] pageStarts;
    private final BitSet partitionStarts;
    private final Map<Integer, Loaded> recent = new LinkedHashMap<>(2 * CACHED_PAGES, 1, true);
    private final Reservation memory;
    private Supplier<BitSet> peerStarts = Suppliers.memoize(this::findPeers);
    private long bytes;

    /** A page in memory, and those of its columns that have been flattened. */
    private record Loaded(
            StoredRows rows, Batch batch, @Nullable FlatVector[] flattened) {
        FlatVector flat(int column) {
            FlatVector flat = flattened[column];
            if (flat == null) {
                flat = new Gatherer().flatten(batch.column(column));
                flattened[column] = flat;
            }
            return flat;
        }
    }

    PartitionedRows(
            Scope scope, List<DataType> types, List<RowPage> pages, List<SortKey> order, BitSet partitionStarts) {
        this.scope = scope;
        this.types = types;
        this.pages = pages;
        this.order = order;
        this.partitionStarts = partitionStarts;
        this.memory = scope.newAccount().newReservation();
        this.pageStarts = new int[pages.size() + 1];
        for (int page = 0; page < pages.size(); page++) {
            long end = (long) pageStarts[page] + pages.get(page).size();
            if (end >= Integer.MAX_VALUE) {
                throw new QueryException(
                        SqlState.OVER_LIMIT, "One partition or group has more than 2,147,483,646 rows");
            }
            pageStarts[page + 1] = (int) end;
        }
    }

    /** The same rows, with pages in memory of its own. They share the peers, so these must not be read any more. */
    public PartitionedRows forAnotherThread() {
        PartitionedRows other = new PartitionedRows(scope, types, pages, order, partitionStarts);
        other.peerStarts = peerStarts;
        return other;
    }

    public int size() {
        return pageStarts[pages.size()];
    }

    public List<DataType> types() {
        return types;
    }

    public Scope scope() {
        return scope;
    }

    /** Accounts for something that lasts as long as these rows. */
    public void reserve(long more) {
        bytes += more;
        borrow(0);
    }

    /** Accounts for something that lasts for one batch. */
    public void borrow(long more) {
        memory.hold(bytes + more, "the values of one window frame");
    }

    public RowSpans partitions() {
        return new RowSpans(partitionStarts, size());
    }

    /** The groups of rows that tie in the order, within a partition. */
    public RowSpans peers() {
        return new RowSpans(peerStarts.get(), size());
    }

    public PageCursor cursor(List<Integer> columns) {
        return new PageCursor(columns);
    }

    /** How many rows from the given one make a batch. They lie in one page. */
    public int batchSize(int first) {
        int page = pageOf(first);
        return Math.min(
                pageStarts[page + 1] - first,
                RowStore.rowsPerBatch(1, pages.get(page).bytesPerRow()));
    }

    /** Neighbouring rows of one page. */
    public Batch batch(int first, int count) {
        int page = pageOf(first);
        RowPage slice = pages.get(page);
        Loaded loaded = load(page);
        return count == slice.size()
                ? loaded.batch()
                : loaded.rows().batch(types.size(), slice.from() + first - pageStarts[page], count);
    }

    /** All the rows in order. */
    public Batches read() {
        return new Batches() {
            private int next;

            @Override
            public @Nullable Batch next() {
                if (next == size()) {
                    return null;
                }
                int count = batchSize(next);
                next += count;
                return batch(next - count, count);
            }
        };
    }

    /** Any rows of a column, in new arrays. A negative row number gives NULL. */
    public Vector take(int column, int[] rows, int count) {
        if (pages.size() == 1) {
            return load(0).batch().column(column).take(rows, count);
        }
        PageCursor cursor = cursor(List.of(column));
        ColumnStore values = new ColumnStore(types.get(column));
        values.expect(count);
        for (int start = 0, end; start < count; start = end) {
            end = start + 1;
            if (rows[start] < 0) {
                values.appendNull();
                continue;
            }
            // Neighbouring rows, as LAG wants them, are copied together.
            int at = cursor.seek(rows[start]);
            while (end < count && rows[end] == rows[end - 1] + 1 && rows[end] < cursor.pageEnd()) {
                end++;
            }
            values.append(cursor.column(0), at, at + end - start);
        }
        return values.view();
    }

    /** For rows of one partition: whether they are in order already. It finds their peers on the way. */
    boolean isInOrder() {
        reserve(size() / Byte.SIZE);
        BitSet starts = new BitSet();
        peerStarts = () -> starts;
        return compareNeighbours(order, starts, true);
    }

    /** Marks each row that differs in some keys from the one before it. */
    void markChanges(List<SortKey> keys, BitSet changes) {
        compareNeighbours(keys, changes, false);
    }

    private BitSet findPeers() {
        reserve(size() / Byte.SIZE);
        BitSet starts = (BitSet) partitionStarts.clone();
        markChanges(order, starts);
        return starts;
    }

    private boolean compareNeighbours(List<SortKey> keys, BitSet changes, boolean checksOrder) {
        RowOrder comparator = new RowOrder(keys);
        FlatVector[] before = {};
        for (int page = 0; page < pages.size() && !keys.isEmpty(); page++) {
            FlatVector[] columns = new FlatVector[types.size()];
            Loaded loaded = load(page);
            keys.forEach(key -> columns[key.column()] = loaded.flat(key.column()));
            int start = pageStarts[page];
            int size = pages.get(page).size();
            int sign = page == 0
                    ? 0
                    : comparator.compare(before, pages.get(page - 1).size() - 1, columns, 0);
            BitSet ties = new BitSet();
            boolean isSorted = InliningBarrier.call(() -> findTies(keys.get(0), comparator, columns, size, ties));
            if (checksOrder && (sign > 0 || !isSorted)) {
                return false;
            }
            ties.set(0, page > 0 && sign == 0);
            for (int from = ties.nextClearBit(0), to; from < size; from = ties.nextClearBit(to)) {
                int tie = ties.nextSetBit(from);
                to = tie < 0 ? size : tie;
                changes.set(start + from, start + to);
            }
            before = columns;
        }
        return true;
    }

    /** Marks the rows that tie with the one before, which are the few, and says whether all are in order. */
    private static boolean findTies(SortKey first, RowOrder comparator, FlatVector[] columns, int size, BitSet ties) {
        long[] words =
                columns[first.column()] instanceof LongVector longs && !longs.mayHaveNulls() ? longs.values() : null;
        long flip = first.descending() ? -1 : 0;
        boolean isSorted = true;
        for (int row = 1; row < size; row++) {
            if (words == null || (words[row - 1] ^ flip) >= (words[row] ^ flip)) {
                int sign = comparator.compare(columns, row - 1, columns, row);
                isSorted &= sign <= 0;
                if (sign == 0) {
                    ties.set(row);
                }
            }
        }
        return isSorted;
    }

    private int pageOf(int row) {
        int found = Arrays.binarySearch(pageStarts, row);
        return found >= 0 ? found : -found - 2;
    }

    private Loaded load(int page) {
        Loaded loaded = recent.get(page);
        if (loaded == null) {
            scope.check();
            if (recent.size() == CACHED_PAGES) {
                recent.remove(recent.keySet().iterator().next());
            }
            RowPage slice = pages.get(page);
            StoredRows rows = slice.rows().get();
            loaded = new Loaded(
                    rows, rows.batch(types.size(), slice.from(), slice.size()), new FlatVector[types.size()]);
            recent.put(page, loaded);
        }
        return loaded;
    }

    /** Reads some columns at any row. It is quick while the rows stay within a page. */
    public final class PageCursor {
        private final List<Integer> wanted;
        private final FlatVector[] columns;
        private int start;
        private int end;

        private PageCursor(List<Integer> wanted) {
            this.wanted = wanted;
            this.columns = new FlatVector[wanted.size()];
        }

        /** Loads a row's page into {@link #columns}, and returns the row's place in those. */
        public int seek(int row) {
            if (row < start || row >= end) {
                turnTo(pageOf(row));
            }
            return row - start;
        }

        /** One past the last row of the current page. */
        public int pageEnd() {
            return end;
        }

        public FlatVector[] columns() {
            return columns;
        }

        public FlatVector column(int index) {
            return columns[index];
        }

        private void turnTo(int page) {
            Loaded loaded = load(page);
            Arrays.setAll(columns, index -> loaded.flat(wanted.get(index)));
            start = pageStarts[page];
            end = pageStarts[page + 1];
        }
    }
}
