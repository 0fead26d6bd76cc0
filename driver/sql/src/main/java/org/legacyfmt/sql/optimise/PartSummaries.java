package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/**
 * Answers an aggregate from one row for each part of a table, where it reads only columns that are constant in a part:
 * {@code COUNT(*)}, and groups, extremes and distinct values of a partition column.
 */
final class PartSummaries {
    private PartSummaries() {}

    static Plan apply(Plan plan) {
        if (plan instanceof Plan.Aggregate aggregate
                && aggregate.calls().stream().allMatch(call -> ignoresRepeats(call) || countsRows(call))) {
            Optional<Plan> summary = summarise(aggregate.input(), PartsTable::new)
                    .map(parts -> fromEnds(aggregate).orElseGet(() -> fromAllParts(aggregate, parts)));
            if (summary.isPresent()) {
                return summary.get();
            }
        }
        return Plans.mapInputs(plan, PartSummaries::apply);
    }

    private static boolean isExtreme(AggregateCall call) {
        return call.function() == AggregateFunction.MIN || call.function() == AggregateFunction.MAX;
    }

    private static boolean ignoresRepeats(AggregateCall call) {
        return isExtreme(call) || !call.distinctKeys().isEmpty();
    }

    private static boolean countsRows(AggregateCall call) {
        return call.function() == AggregateFunction.COUNT && call.arguments().isEmpty();
    }

    /** The plan over one row for each part, with the part's row count as a further column. */
    private static Optional<Plan> summarise(Plan plan, Function<FormatTable, PartsTable> view) {
        if (plan instanceof Plan.Scan scan) {
            return readsOnlyConstants(scan)
                    ? Optional.of(view.apply(scan.table()).scanLike(scan))
                    : Optional.empty();
        }
        if (plan instanceof Plan.Filter filter && filter.condition().isDeterministic()) {
            return summarise(filter.input(), view).map(input -> Nodes.withInput(filter, input));
        }
        if (plan instanceof Plan.Project project
                && project.expressions().stream().allMatch(Expression::isDeterministic)) {
            return summarise(project.input(), view).map(input -> {
                Expression count = Nodes.column(input, Nodes.width(project.input()));
                return Nodes.project(input, concat(project.expressions(), List.of(count)));
            });
        }
        return Optional.empty();
    }

    private static boolean readsOnlyConstants(Plan.Scan scan) {
        List<Integer> columns = scan.request().columns();
        if (columns.isEmpty()) {
            return true;
        }
        List<? extends Part> parts = scan.table().planScan(scan.request()).parts();
        return !parts.isEmpty()
                && parts.stream()
                        .allMatch(part -> columns.stream()
                                .allMatch(column -> part.constant(column).isPresent()));
    }

    private static Plan fromAllParts(Plan.Aggregate aggregate, Plan parts) {
        List<Integer> rowCount = List.of(Nodes.width(aggregate.input()));
        List<AggregateCall> calls = new ArrayList<>();
        List<Expression> outputs = new ArrayList<>(Plans.columns(aggregate));
        for (AggregateCall call : aggregate.calls()) {
            if (ignoresRepeats(call)) {
                calls.add(call);
            } else {
                int position = aggregate.keys().size() + calls.size();
                calls.add(new AggregateCall(
                        AggregateFunction.SUM, call.type(), rowCount, call.filter(), List.of(), List.of()));
                outputs.set(
                        position, Conditions.coalesce(List.of(outputs.get(position), new Constant(0L, call.type()))));
            }
        }
        return Nodes.project(new Plan.Aggregate(parts, aggregate.keys(), calls), outputs);
    }

    /** MIN and MAX of the scan's only column need just the first part from that end that has a row. */
    private static Optional<Plan> fromEnds(Plan.Aggregate aggregate) {
        Plan input = aggregate.input();
        Plan source = input instanceof Plan.Filter filter ? filter.input() : input;
        if (!aggregate.keys().isEmpty()
                || !(source instanceof Plan.Scan scan && Nodes.width(scan) == 1)
                || !aggregate.calls().stream().allMatch(call -> isExtreme(call) && call.filter() == null)) {
            return Optional.empty();
        }
        int column = scan.request().columns().get(0);
        List<Plan> ends = aggregate.calls().stream()
                .map(call -> call.function() == AggregateFunction.MAX)
                .distinct()
                .flatMap(descending ->
                        summarise(input, table -> new PartsTable(new OrderedTable(table, column, descending))).stream())
                .<Plan>map(parts -> new Plan.Limit(parts, 0, 1))
                .toList();
        return Optional.of(Nodes.withInput(aggregate, ends.size() == 1 ? ends.get(0) : new Plan.Union(ends)));
    }
}
