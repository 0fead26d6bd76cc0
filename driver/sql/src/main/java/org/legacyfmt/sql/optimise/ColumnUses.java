package org.legacyfmt.sql.optimise;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** Renumbers the input columns that aggregate and window calls name. It also serves to find which columns they use. */
final class ColumnUses {
    private final IntUnaryOperator positions;

    ColumnUses(IntUnaryOperator positions) {
        this.positions = positions;
    }

    /** Changes nothing, but adds each column that it sees to the set. */
    static ColumnUses noting(BitSet used) {
        return new ColumnUses(column -> {
            used.set(column);
            return column;
        });
    }

    /** For an input that has only these columns left. */
    static ColumnUses within(BitSet kept) {
        return new ColumnUses(column -> kept.get(0, column).cardinality());
    }

    int move(int column) {
        return positions.applyAsInt(column);
    }

    List<Integer> move(List<Integer> columns) {
        return columns.stream().map(this::move).toList();
    }

    Expression move(Expression expression) {
        return expression.moveColumns(positions);
    }

    List<SortKey> moveOrder(List<SortKey> keys) {
        return keys.stream()
                .map(key -> new SortKey(move(key.column()), key.descending(), key.nullsFirst()))
                .toList();
    }

    AggregateCall move(AggregateCall call) {
        Integer filter = call.filter();
        return new AggregateCall(
                call.function(),
                call.type(),
                move(call.arguments()),
                filter == null ? null : Integer.valueOf(move(filter)),
                move(call.distinctKeys()),
                moveOrder(call.order()));
    }

    WindowCall move(WindowCall call) {
        if (call instanceof WindowCall.Tile tile) {
            return new WindowCall.Tile(move(tile.buckets()));
        }
        if (call instanceof WindowCall.Ema ema) {
            return new WindowCall.Ema(move(ema.value()), move(ema.weight()));
        }
        if (call instanceof WindowCall.Shift shift) {
            return new WindowCall.Shift(
                    shift.type(),
                    move(shift.value()),
                    move(shift.offset()),
                    move(shift.fallback()),
                    shift.backward(),
                    shift.ignoresNulls());
        }
        if (call instanceof WindowCall.Nth nth) {
            return new WindowCall.Nth(
                    nth.type(),
                    move(nth.value()),
                    move(nth.position()),
                    nth.fromEnd(),
                    nth.ignoresNulls(),
                    move(nth.frame()));
        }
        return call instanceof WindowCall.Aggregated aggregated
                ? new WindowCall.Aggregated(move(aggregated.call()), move(aggregated.frame()))
                : call;
    }

    private Frame move(Frame frame) {
        return new Frame(move(frame.start()), move(frame.end()), frame.exclusion());
    }

    private Frame.Bound move(Frame.Bound bound) {
        return bound instanceof Frame.Value value ? new Frame.Value(move(value.column())) : bound;
    }
}
