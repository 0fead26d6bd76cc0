package org.legacyfmt.sql.lower;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.Namespace;

/**
 * What a part of a statement can refer to.
 *
 * @param tables in the order of the bound query's
 * @param arguments those of the nearest enclosing sub-query
 * @param workTables the recursive queries in the making, by name
 */
record Context(
        List<NamedTable> tables,
        Namespace namespace,
        Parameters parameters,
        Instant start,
        Cancellation cancellation,
        List<Expression> arguments,
        Map<String, Plan.WorkTable> workTables) {

    /** For a sub-query. It sees a constant as itself, and any other value by its position. */
    Context inside(List<Expression> values) {
        List<Expression> seen = IntStream.range(0, values.size())
                .mapToObj(index -> values.get(index) instanceof Constant constant
                        ? (Expression) constant
                        : new OuterRef(index, values.get(index).type()))
                .toList();
        return seeing(seen);
    }

    Context seeing(List<Expression> otherArguments) {
        return new Context(tables, namespace, parameters, start, cancellation, otherArguments, workTables);
    }

    Context with(Plan.WorkTable table) {
        Map<String, Plan.WorkTable> more = new HashMap<>(workTables);
        more.put(table.name(), table);
        return new Context(tables, namespace, parameters, start, cancellation, arguments, more);
    }
}
