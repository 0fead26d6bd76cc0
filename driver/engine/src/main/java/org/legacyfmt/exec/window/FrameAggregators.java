package org.legacyfmt.exec.window;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.accumulate.RowFilter;
import org.legacyfmt.exec.accumulate.SlidingState;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.window.SlidingAggregator.Input;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.WindowCall;

/**
 * Picks the quickest method for an aggregate over frames: a sliding state, else a prefix scan, a segment tree or ranks, else
 * each frame anew.
 */
final class FrameAggregators {
    private final AggregateCall call;
    private final Frame frame;
    private final Plan.Window plan;
    private final PartitionedRows rows;
    private final CountedRows counted;
    private final boolean grows;

    /** The keys of a DISTINCT that must be tested in each frame. */
    private final List<Integer> distinctKeys;

    private FrameAggregators(AggregateCall call, Frame frame, Plan.Window plan, PartitionedRows rows) {
        this.call = CallNeeds.plain(call);
        this.frame = frame;
        this.plan = plan;
        this.rows = rows;
        this.grows = frame.exclusion() == Frame.Exclusion.NONE && frame.start() == Frame.Edge.UNBOUNDED;
        // Where frames start with the partition, DISTINCT is a filter that passes each key's first row in it.
        this.counted = CountedRows.of(rows, RowFilter.of(call), grows ? call.distinctKeys() : List.of());
        this.distinctKeys = grows ? List.of() : call.distinctKeys();
    }

    static WindowFunction of(WindowCall.Aggregated aggregated, Plan.Window plan, PartitionedRows rows) {
        return new FrameAggregators(aggregated.call(), aggregated.frame(), plan, rows).quickest();
    }

    private WindowFunction quickest() {
        Input input = frame.exclusion() == Frame.Exclusion.NONE ? slidingInput() : null;
        return input == null
                ? general()
                : new SlidingAggregator(input, counted, new FrameCursor(frame, plan, rows), rows, this::general);
    }

    private @Nullable Input slidingInput() {
        if (!distinctKeys.isEmpty() && !slidesByKey()) {
            return null;
        }
        if (call.function() == AggregateFunction.MODE) {
            SlidingMode mode = new SlidingMode(rows, call.arguments().get(0));
            PartitionedRows links = Occurrences.link(rows, counted, call.order());
            return new Input(mode, links, Columns.range(0, links.types().size()), counted::before, null);
        }
        SlidingState state = SlidingState.of(call, rows.types(), !grows);
        if (state == null) {
            return null;
        }
        DistinctEdges distinct = distinctKeys.isEmpty() ? null : new DistinctEdges(rows, counted, distinctKeys);
        return new Input(state, rows, call.arguments(), row -> row, distinct);
    }

    /** A key enters with one row and leaves with another, so it must fix the arguments, and the state must ignore their order. */
    private boolean slidesByKey() {
        return switch (call.function()) {
            case COUNT -> true;
            case SUM, CO_MOMENT -> keysFixArguments();
            default -> false;
        };
    }

    /** Each argument is a key or, as for a variance of integers, a function of keys. */
    private boolean keysFixArguments() {
        List<Expression> columns =
                plan.input() instanceof Plan.Project project ? project.expressions() : Plans.columns(plan.input());
        List<Expression> keys = Columns.pick(columns, distinctKeys);
        return Columns.pick(columns, call.arguments()).stream()
                .allMatch(argument -> argument.isDeterministic()
                        && (keys.contains(argument)
                                || (argument instanceof Call function && keys.containsAll(function.arguments()))));
    }

    private WindowFunction general() {
        FrameCursor frames = new FrameCursor(frame, plan, rows);
        if (distinctKeys.isEmpty() && CallNeeds.isPercentile(call) && RankedPercentile.suits(frame)) {
            return new RankedPercentile(call, counted, frames, rows);
        }
        if (distinctKeys.isEmpty() && !CallNeeds.isHolistic(call)) {
            return grows ? new PrefixScan(call, counted, frames, rows) : new SegmentTree(call, counted, frames, rows);
        }
        return new NaiveAggregator(call, distinctKeys, counted, frames, rows);
    }
}
