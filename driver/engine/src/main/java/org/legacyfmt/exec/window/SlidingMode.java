package org.legacyfmt.exec.window;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.exec.window.Occurrences.NEXT;
import static org.legacyfmt.exec.window.Occurrences.RANK;
import static org.legacyfmt.exec.window.Occurrences.ROW;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.accumulate.SlidingState;
import org.legacyfmt.exec.partition.PartitionedRows;

/** The mode of a growing or sliding frame. Its arguments are {@link Occurrences}, so it holds no value. */
final class SlidingMode implements SlidingState {
    private static final int BYTES_PER_TALLY = 120;

    private final PartitionedRows rows;
    private final int column;
    private final int[] winners = new int[Batch.MAX_ROWS];
    private final NavigableSet<Tally> commonestFirst = new TreeSet<>();
    private Map<Integer, Tally> tallies = new HashMap<>();
    private int mostTallies;

    /** How many rows of the frame have one key, and the first of them, whose value stands for all. */
    private record Tally(int rank, int count, int firstRow) implements Comparable<Tally> {
        @Override
        public int compareTo(Tally other) {
            return count != other.count ? other.count - count : rank - other.rank;
        }
    }

    SlidingMode(PartitionedRows rows, int column) {
        this.rows = rows;
        this.column = column;
    }

    @Override
    public boolean add(FlatVector[] links, int at) {
        int rank = number(links[RANK], at);
        Tally before = tallies.get(rank);
        if (before == null) {
            put(new Tally(rank, 1, number(links[ROW], at)));
        } else {
            commonestFirst.remove(before);
            put(new Tally(rank, before.count() + 1, before.firstRow()));
        }
        if (tallies.size() > mostTallies) {
            mostTallies += Batch.MAX_ROWS;
            rows.reserve((long) Batch.MAX_ROWS * BYTES_PER_TALLY);
        }
        return true;
    }

    @Override
    public boolean remove(FlatVector[] links, int at) {
        Tally before = requireNonNull(tallies.remove(number(links[RANK], at)));
        commonestFirst.remove(before);
        if (before.count() > 1) {
            put(new Tally(before.rank(), before.count() - 1, number(links[NEXT], at)));
        }
        return true;
    }

    @Override
    public void clear() {
        // Clearing a map takes as long as it has ever been large.
        tallies = new HashMap<>();
        commonestFirst.clear();
    }

    @Override
    public void emit(int index, long size) {
        winners[index] = size == 0 ? -1 : commonestFirst.first().firstRow();
    }

    @Override
    public FlatVector results(long[] sizes) {
        return rows.take(column, winners, sizes.length).flat();
    }

    private void put(Tally tally) {
        tallies.put(tally.rank(), tally);
        commonestFirst.add(tally);
    }

    private static int number(FlatVector numbers, int at) {
        return (int) ((LongVector) numbers).values()[at];
    }
}
