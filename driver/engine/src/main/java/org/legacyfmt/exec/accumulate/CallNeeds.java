package org.legacyfmt.exec.accumulate;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.SortKey;

/** What an aggregate call requires of its input: an order, distinct rows, or values that are not NULL. */
public final class CallNeeds {
    private CallNeeds() {}

    public static boolean isPercentile(AggregateCall call) {
        return switch (call.function()) {
            case PERCENTILE_FLOOR, PERCENTILE_CEILING, PERCENTILE_DISC -> true;
            default -> false;
        };
    }

    public static boolean isConcatenation(AggregateCall call) {
        return call.function() == AggregateFunction.STRING_AGG || call.function() == AggregateFunction.ARRAY_AGG;
    }

    /** Whether it needs all the values at once, so that partial states cannot be combined in any order. */
    public static boolean isHolistic(AggregateCall call) {
        return isPercentile(call) || isConcatenation(call) || call.function() == AggregateFunction.MODE;
    }

    /** Whether the result can depend on the order of the input. */
    public static boolean dependsOnOrder(AggregateCall call) {
        return switch (call.function()) {
            case ARG_MIN, ARG_MAX, FIRST, LAST, STRING_AGG, ARRAY_AGG -> true;
            case MODE, PERCENTILE_DISC -> !ranksByValue(call) || hasOtherDistinctKeys(call);
            case COUNT -> false;
            default -> hasOtherDistinctKeys(call);
        };
    }

    /** Whether a mode or a percentile compares the values themselves, and not a key that several may share. */
    public static boolean ranksByValue(AggregateCall call) {
        return call.order().isEmpty()
                || call.order().get(0).column() == call.arguments().get(0);
    }

    /** Whether its accumulator keeps one row, and so breaks ties by the rows' positions. */
    public static boolean readsPositions(AggregateCall call, List<DataType> types) {
        return switch (call.function()) {
            case ARG_MIN, ARG_MAX, FIRST, LAST -> true;
            case MIN, MAX -> types.get(call.arguments().get(0)).kind().storage() == Kind.Storage.OBJECT;
            default -> false;
        };
    }

    /** The columns in which a NULL leaves the row out. */
    public static List<Integer> notNull(AggregateCall call) {
        return switch (call.function()) {
            case ARG_MIN, ARG_MAX -> call.arguments().subList(1, 2);
            case FIRST, LAST, ARRAY_AGG -> List.of();
            case STRING_AGG -> call.arguments().subList(0, 1);
            default -> call.arguments().stream().distinct().sorted().toList();
        };
    }

    /** The order in which a percentile, a mode or a concatenation must see its rows, positions aside. */
    public static List<SortKey> sequence(AggregateCall call) {
        return isPercentile(call) && ranksByValue(call)
                ? RowOrder.ascending(call.arguments().subList(0, 1))
                : call.order();
    }

    /** The call for rows that have already been filtered and made distinct. */
    public static AggregateCall plain(AggregateCall call) {
        return new AggregateCall(call.function(), call.type(), call.arguments(), null, List.of(), call.order());
    }

    /** Which of so many rows in its {@link #sequence} a percentile is, counting from 0. */
    public static long percentileIndex(AggregateCall call, double fraction, long rows) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "A percentile must be from 0 to 1, but is " + fraction);
        }
        long index = call.function().percentileIndex(fraction, rows);
        boolean countsFromEnd = !call.order().isEmpty()
                && ranksByValue(call)
                && call.order().get(0).descending();
        return countsFromEnd ? rows - 1 - index : index;
    }

    private static boolean hasOtherDistinctKeys(AggregateCall call) {
        return !call.distinctKeys().isEmpty() && !call.distinctKeys().containsAll(call.arguments());
    }

    /** For a call that gives the value of one row: the order in which that row comes first. */
    static List<SortKey> ranking(AggregateCall call, int positions) {
        AggregateFunction function = call.function();
        List<SortKey> keys = switch (function) {
            case MIN, MAX -> List.of(new SortKey(call.arguments().get(0), function == AggregateFunction.MAX, false));
            case ARG_MIN, ARG_MAX ->
                concat(
                        List.of(new SortKey(call.arguments().get(1), function == AggregateFunction.ARG_MAX, false)),
                        call.order());
            default -> call.order();
        };
        return Columns.append(keys, RowOrder.ascending(positions)).stream()
                .map(key -> function == AggregateFunction.LAST
                        ? new SortKey(key.column(), !key.descending(), !key.nullsFirst())
                        : key)
                .toList();
    }
}
