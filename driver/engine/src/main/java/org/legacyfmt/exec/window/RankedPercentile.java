package org.legacyfmt.exec.window;

import java.util.List;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.SortKey;

/**
 * A percentile of frames of any size and type. Sorting gives each row a rank, and a frame is then a set of ranks, one bit
 * each, with a Fenwick tree of their counts to find the n-th. The values and the ranks are in pages, which may be on disk.
 */
final class RankedPercentile implements WindowFunction {
    private static final int NARROW = 256;

    private final AggregateCall call;
    private final CountedRows counted;
    private final FrameCursor frames;
    private final PageCursor fractions;
    /** The values in order. */
    private final PartitionedRows sorted;
    /** For each bound of the frame: a way to the ranks of the rows that count, and how many of those come before it. */
    private final List<PageCursor> ranks;

    private final int[] bounds = new int[2 * FrameCursor.PIECES];
    private final long[] members;
    private final int[] tree;
    private int size;

    RankedPercentile(AggregateCall call, CountedRows counted, FrameCursor frames, PartitionedRows rows) {
        this.call = call;
        this.counted = counted;
        this.frames = frames;
        SortKey key = CallNeeds.sequence(call).get(0);
        List<Integer> columns =
                Stream.of(call.arguments().get(0), key.column()).distinct().toList();
        this.sorted = SampleSort.toOnePartition(
                rows.scope(),
                NumberedBatch.types(Columns.pick(rows.types(), columns)),
                List.of(new SortKey(columns.indexOf(key.column()), key.descending(), key.nullsFirst())),
                unused -> counted.read(rows, columns));
        this.fractions = rows.cursor(call.arguments().subList(1, 2));
        PartitionedRows byRow = SampleSort.toOnePartition(
                rows.scope(),
                List.of(DataType.BIGINT, DataType.BIGINT),
                List.of(RowOrder.ascending(0)),
                unused -> CountedRows.ALL.read(sorted, List.of(columns.size())));
        this.ranks = Stream.generate(() -> byRow.cursor(List.of(1)))
                .limit(bounds.length)
                .toList();
        rows.reserve(sorted.size() / 4);
        this.members = new long[sorted.size() / Long.SIZE + 1];
        this.tree = new int[members.length + 1];
    }

    /** Sorting a narrow frame anew is quicker than fetching values from all over a large partition. */
    static boolean suits(Frame frame) {
        return frame.maxRows() > NARROW;
    }

    @Override
    public Vector evaluate(int first, int count) {
        int[] wanted = new int[count];
        for (int i = 0; i < count; i++) {
            frames.moveTo(first + i);
            for (int piece = 0; piece < FrameCursor.PIECES; piece++) {
                slide(2 * piece, counted.before(frames.start(piece)), counted.before(frames.end(piece)));
            }
            wanted[i] = size == 0 ? -1 : select((int) CallNeeds.percentileIndex(call, fraction(), size));
        }
        return sorted.take(0, wanted, count);
    }

    /** That of the frame's first row. */
    private double fraction() {
        int bound = 0;
        while (bounds[bound] == bounds[bound + 1]) {
            bound += 2;
        }
        int at = fractions.seek(counted.row(bounds[bound]));
        return ((DoubleVector) fractions.column(0)).values()[at];
    }

    /** Flips the rows that one piece has gained or lost. A row that passes from one piece to another is flipped twice. */
    private void slide(int bound, int start, int end) {
        if (start >= bounds[bound + 1] || end <= bounds[bound]) {
            flip(bound, bounds[bound], bounds[bound + 1]);
            flip(bound + 1, start, end);
        } else {
            flip(bound, bounds[bound], start);
            flip(bound + 1, bounds[bound + 1], end);
        }
        bounds[bound] = start;
        bounds[bound + 1] = end;
    }

    private void flip(int bound, int one, int other) {
        PageCursor cursor = ranks.get(bound);
        for (int number = Math.min(one, other); number < Math.max(one, other); number++) {
            int at = cursor.seek(number);
            int rank = (int) ((LongVector) cursor.column(0)).values()[at];
            members[rank / Long.SIZE] ^= 1L << rank;
            int change = (members[rank / Long.SIZE] >>> rank & 1) == 0 ? -1 : 1;
            size += change;
            for (int node = rank / Long.SIZE + 1; node < tree.length; node += Integer.lowestOneBit(node)) {
                tree[node] += change;
            }
        }
    }

    /** The member that has so many others before it. */
    private int select(int index) {
        int word = 0;
        int rest = index;
        for (int step = Integer.highestOneBit(members.length); step > 0; step /= 2) {
            if (word + step < tree.length && tree[word + step] <= rest) {
                word += step;
                rest -= tree[word];
            }
        }
        long bits = members[word];
        for (; rest > 0; rest--) {
            bits &= bits - 1;
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
    }
}
