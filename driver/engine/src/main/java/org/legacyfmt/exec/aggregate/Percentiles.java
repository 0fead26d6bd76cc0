package org.legacyfmt.exec.aggregate;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.accumulate.OrderedWords;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Plan;

/**
 * Gives a row for each group of a range: the stored columns of one of its rows, and then the percentiles of one column.
 * Numbers are found by selection. Anything else is sorted.
 */
final class Percentiles implements Batches {
    private final List<AggregateCall> calls;

    private final PartitionedRows rows;
    private final boolean isSorted;
    private final RowSpans group;
    private final RankSelector selector;

    /** For each call: its fraction, by the first row of a group. */
    private final List<IntToDoubleFunction> fractions;

    private int next;

    /**
     * The calls' arguments are among the rows' columns, constant fractions aside. Unless the rows are sorted, all have the
     * same first one.
     */
    Percentiles(List<AggregateCall> calls, List<OptionalDouble> constants, PartitionedRows rows, boolean isSorted) {
        this.calls = calls;
        this.isSorted = isSorted;
        this.rows = rows;
        this.group = rows.partitions();
        this.selector = new RankSelector(rows, calls.get(0).arguments().get(0));
        this.fractions = Streams.zip(
                        calls.stream(), constants.stream(), (call, constant) -> fraction(call, constant, rows))
                .toList();
    }

    static OptionalDouble constantFraction(AggregateCall call, Plan input) {
        return CallNeeds.isPercentile(call)
                        && input instanceof Plan.Project project
                        && project.expressions().get(call.arguments().get(1)) instanceof Constant constant
                        && constant.value() instanceof Double fraction
                ? OptionalDouble.of(fraction)
                : OptionalDouble.empty();
    }

    /** Each call becomes the value of its own column in the group's only row. Those columns stand before the positions. */
    static GroupLayout.Input input(List<AggregateCall> calls, List<DataType> types) {
        List<DataType> widened = new ArrayList<>(types);
        List<AggregateCall> firsts = new ArrayList<>();
        for (AggregateCall call : calls) {
            int column = widened.size() - 1;
            widened.add(column, call.type());
            firsts.add(AggregateCall.of(AggregateFunction.FIRST, call.type(), List.of(column)));
        }
        return new GroupLayout.Input(firsts, widened);
    }

    @Override
    public @Nullable Batch next() {
        if (next == rows.size()) {
            return null;
        }
        int[] firstRows = new int[rows.batchSize(next)];
        long[][] found = new long[calls.size()][firstRows.length];
        int count = 0;
        for (; count < firstRows.length && next < rows.size(); count++, next = group.end()) {
            group.moveTo(next);
            firstRows[count] = next;
            find(found, count);
        }
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < rows.types().size(); column++) {
            columns.add(rows.take(column, firstRows, count));
        }
        for (int call = 0; call < found.length; call++) {
            long[] results = found[call];
            int value = calls.get(call).arguments().get(0);
            columns.add(
                    isSorted
                            ? rows.take(
                                    value,
                                    Arrays.stream(results)
                                            .mapToInt(Math::toIntExact)
                                            .toArray(),
                                    count)
                            : OrderedWords.toVector(
                                    rows.types().get(value).kind().isFloating(), results, null, count));
        }
        return Batch.of(count, columns);
    }

    private static IntToDoubleFunction fraction(AggregateCall call, OptionalDouble constant, PartitionedRows rows) {
        if (constant.isPresent()) {
            return row -> constant.getAsDouble();
        }
        PageCursor column = rows.cursor(call.arguments().subList(1, 2));
        return row -> {
            int at = column.seek(row);
            return ((DoubleVector) column.column(0)).values()[at];
        };
    }

    /** Notes each call's result for the current group: its word, or its row if the rows are sorted. */
    private void find(long[][] found, int index) {
        int size = group.end() - group.start();

        selector.moveTo(group.start(), group.end());
        for (int call = 0; call < calls.size(); call++) {
            double fraction = fractions.get(call).applyAsDouble(group.start());
            int rank = (int) CallNeeds.percentileIndex(calls.get(call), fraction, size);
            found[call][index] = isSorted ? (long) group.start() + rank : selector.select(rank);
        }
    }
}
