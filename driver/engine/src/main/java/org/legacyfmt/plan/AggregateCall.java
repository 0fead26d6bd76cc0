package org.legacyfmt.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;

/**
 * One aggregate to compute. Integers are positions in the input's columns.
 *
 * @param filter a boolean column: only rows where it is true count
 * @param distinctKeys for DISTINCT: of rows with the same keys, only the first counts. Otherwise empty
 * @param order in which FIRST, LAST, MODE, PERCENTILE_DISC, STRING_AGG and ARRAY_AGG see the rows; input order breaks ties
 */
public record AggregateCall(
        AggregateFunction function,
        DataType type,
        List<Integer> arguments,
        @Nullable Integer filter,
        List<Integer> distinctKeys,
        List<SortKey> order) {

    public static AggregateCall of(AggregateFunction function, DataType type, List<Integer> arguments) {
        return new AggregateCall(function, type, arguments, null, List.of(), List.of());
    }
}
