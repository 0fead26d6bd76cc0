package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.SortKey;

/**
 * The value in each group's first row by some order: FIRST, LAST, ARG_MIN and ARG_MAX. Its
 * arguments, and its states, are the keys of that order, the last being the position, and then the value.
 */
final class BestRow implements Accumulator {
    private final List<SortKey> ranking;
    private final List<DataType> types;

    private final Slots[] slots;
    private final RowOrder order;
    private final Buffers buffers = new Buffers();

    /** For each group, one more than its best row in the current batch; 0 between batches. */
    private int[] leaders = {};
    /** For each group, the prefix of its best first key so far, which rules out most rows with one comparison of longs. */
    private long[] bestPrefixes = {};

    BestRow(List<SortKey> ranking, List<DataType> types) {
        this.ranking = RowOrder.renumber(ranking);
        this.types = types;

        this.slots = types.stream().map(Slots::new).toArray(Slots[]::new);
        this.order = new RowOrder(this.ranking);
    }

    @Override
    public void grow(int capacity) {
        bestPrefixes = Arrays.copyOf(bestPrefixes, capacity);
        Arrays.fill(bestPrefixes, leaders.length, capacity, Long.MAX_VALUE);
        leaders = Arrays.copyOf(leaders, capacity);
        for (Slots column : slots) {
            column.grow(capacity);
        }
    }

    /** Finds each group's best row within the batch first, so that a value is copied once at most. */
    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        long[] prefixes = buffers.longs(count);
        int[] touched = buffers.ints(count);
        InliningBarrier.run(() -> RowOrder.prefixes(ranking.get(0), arguments[0], count, prefixes));
        int touchedCount = InliningBarrier.call(() -> findLeaders(groups, arguments, prefixes, count, touched));
        int tiedCount = InliningBarrier.call(() -> keepWinners(arguments, touched, touchedCount));
        FlatVector[] held = new FlatVector[ranking.size()];
        Arrays.setAll(held, key -> InliningBarrier.call(() -> slots[key].get(touched, tiedCount)));
        InliningBarrier.run(() -> keepBetter(arguments, held, touched, tiedCount));
    }

    @Override
    public List<DataType> stateTypes() {
        return types;
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        return Arrays.stream(slots).map(column -> column.get(groups, count)).toList();
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {

        return slots[slots.length - 1].get(groups, rows.length);
    }

    @Override
    public long bytes() {
        return (long) leaders.length * (Integer.BYTES + Long.BYTES)
                + Arrays.stream(slots).mapToLong(Slots::bytes).sum();
    }

    /** Lists the groups that have a row which may be their best, and returns how many do. Where it surely is, the group's bits are flipped. */
    private int findLeaders(int[] groups, FlatVector[] arguments, long[] prefixes, int count, int[] touched) {
        FlatVector positions = arguments[ranking.size() - 1];
        int touchedCount = 0;
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            if (prefixes[row] > bestPrefixes[group] || positions.isNull(row)) {
                continue;
            }
            int leader = leaders[group] - 1;
            if (leader < 0) {
                touched[touchedCount++] = prefixes[row] < bestPrefixes[group] ? ~group : group;
            }
            if (leader < 0
                    || prefixes[row] < bestPrefixes[group]
                    || order.compare(arguments, row, arguments, leader) < 0) {
                leaders[group] = row + 1;
                bestPrefixes[group] = prefixes[row];
            }
        }
        return touchedCount;
    }

    /** Stores the leaders that are surely the best, leaves the other groups in the list, and returns how many those are. */
    private int keepWinners(FlatVector[] arguments, int[] touched, int count) {
        int tied = 0;
        for (int i = 0; i < count; i++) {
            if (touched[i] < 0) {
                keepLeader(arguments, ~touched[i]);
                leaders[~touched[i]] = 0;
            } else {
                touched[tied++] = touched[i];
            }
        }
        return tied;
    }

    private void keepLeader(FlatVector[] arguments, int group) {
        for (int column = 0; column < slots.length; column++) {
            slots[column].set(group, arguments[column], leaders[group] - 1);
        }
    }

    private void keepBetter(FlatVector[] arguments, FlatVector[] held, int[] touched, int count) {
        FlatVector heldPositions = held[held.length - 1];
        for (int i = 0; i < count; i++) {
            if (heldPositions.isNull(i) || order.compare(arguments, leaders[touched[i]] - 1, held, i) < 0) {
                keepLeader(arguments, touched[i]);
            }
            leaders[touched[i]] = 0;
        }
    }
}
