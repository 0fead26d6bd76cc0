package org.legacyfmt.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlanVisitor;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** A plan as EXPLAIN shows it: an indented tree, in which {@code $n} is a column of an operator's input. */
public final class PlanText implements PlanVisitor<String> {
    private PlanText() {}

    public static List<String> lines(Plan plan) {
        List<String> lines = new ArrayList<>();
        add(plan, "", lines);
        return lines;
    }

    private static void add(Plan plan, String indent, List<String> lines) {
        lines.add(indent + plan.accept(new PlanText()));
        plan.inputs().forEach(input -> add(input, indent + "  ", lines));
    }

    @Override
    public String visitScan(Plan.Scan scan) {
        return scan(scan);
    }

    @Override
    public String visitValues(Plan.Values values) {
        return "Values " + values.rows().size() + (values.rows().size() == 1 ? " row" : " rows");
    }

    @Override
    public String visitFilter(Plan.Filter filter) {
        return "Filter " + filter.condition();
    }

    @Override
    public String visitProject(Plan.Project project) {
        return "Project" + clause("", project.expressions(), Expression::toString);
    }

    @Override
    public String visitAggregate(Plan.Aggregate aggregate) {
        return "Aggregate" + clause("", aggregate.calls(), PlanText::call) + columns(" by", aggregate.keys());
    }

    @Override
    public String visitGroupingSets(Plan.GroupingSets sets) {
        return "GroupingSets" + clause("", sets.calls(), PlanText::call)
                + clause(
                        " by",
                        sets.sets(),
                        set -> "(" + columns("", Columns.pick(sets.keys(), set)).strip() + ")");
    }

    @Override
    public String visitJoin(Plan.Join join) {
        return "Join " + join.type() + clause(" on", join.keys(), PlanText::key) + where(join.residual())
                + held(join.buildsLeft());
    }

    @Override
    public String visitAsofJoin(Plan.AsofJoin join) {

        return "AsofJoin " + (join.keepsUnmatched() ? "LEFT" : "INNER") + clause(" on", join.keys(), PlanText::key)
                + " nearest " + pair(join.match(), join.comparison().symbol()) + where(join.residual())
                + held(join.buildsLeft());
    }

    @Override
    public String visitCorrelate(Plan.Correlate correlate) {
        return "Correlate " + correlate.type() + columns(" for each", correlate.arguments());
    }

    @Override
    public String visitSort(Plan.Sort sort) {
        return "Sort" + order(" by", sort.keys()) + (sort.limit() == Long.MAX_VALUE ? "" : " top " + sort.limit());
    }

    @Override
    public String visitLimit(Plan.Limit limit) {
        return "Limit " + (limit.count() == Long.MAX_VALUE ? "all" : String.valueOf(limit.count()))
                + (limit.offset() == 0 ? "" : " offset " + limit.offset());
    }

    @Override
    public String visitWindow(Plan.Window window) {
        return "Window" + clause("", window.calls(), PlanText::windowCall)
                + columns(" partition by", window.partitionKeys()) + order(" order by", window.orderKeys())
                + (window.limit() == Long.MAX_VALUE ? "" : " top " + window.limit());
    }

    @Override
    public String visitUnion(Plan.Union union) {
        return "Union";
    }

    @Override
    public String visitUnnest(Plan.Unnest unnest) {
        return "Unnest" + columns("", unnest.arrays());
    }

    @Override
    public String visitRecursion(Plan.Recursion recursion) {
        return "Recursion " + recursion.name() + (recursion.distinctKeys().isEmpty() ? "" : " distinct");
    }

    @Override
    public String visitWorkTable(Plan.WorkTable table) {
        return "WorkTable " + table.name();
    }

    @Override
    public String visitWith(Plan.With with) {
        return "With " + with.name();
    }

    @Override
    public String visitCteScan(Plan.CteScan scan) {
        return "CteScan " + scan.name() + columns(" columns", scan.columns());
    }

    private static String where(@Nullable Expression residual) {
        return residual == null ? "" : " where " + residual;
    }

    private static String scan(Plan.Scan scan) {
        List<Column> columns = scan.table().definition().columns();
        ScanRequest request = scan.request();
        List<Integer> filtered = request.filters().keySet().stream().sorted().toList();
        String description = scan.table().planScan(request).description();
        return "Scan " + scan.name()
                + clause(
                        " columns",
                        request.columns(),
                        column -> columns.get(column).name())
                + clause(" pushed", filtered, column -> columns.get(column).name() + " in " + request.filter(column))
                + (description.isEmpty() ? "" : ": " + description);
    }

    private static String call(AggregateCall call) {
        String arguments = columns(call.distinctKeys().isEmpty() ? "" : "DISTINCT", call.arguments());
        return call.function() + "(" + arguments.strip() + order(" order by", call.order()) + ")"
                + (call.filter() == null ? "" : " where $" + call.filter());
    }

    private static String windowCall(WindowCall call) {
        if (call instanceof WindowCall.Aggregated aggregated) {
            return call(aggregated.call());
        }
        if (call instanceof WindowCall.Shift shift) {
            return (shift.backward() ? "LAG($" : "LEAD($") + shift.value() + ")";
        }
        if (call instanceof WindowCall.Nth nth) {
            return "NTH_VALUE($" + nth.value() + (nth.fromEnd() ? ") from last" : ")");
        }
        if (call instanceof WindowCall.Ema ema) {
            return "EMA($" + ema.value() + ", $" + ema.weight() + ")";
        }
        return call instanceof WindowCall.Tile tile ? "NTILE($" + tile.buckets() + ")" : call.toString();
    }

    private static String key(JoinKey key) {
        return pair(key, key.nullsMatch() ? "is not distinct from" : "=");
    }

    private static String pair(JoinKey key, String comparison) {
        return "left $" + key.left() + " " + comparison + " right $" + key.right();
    }

    private static String order(String label, List<SortKey> keys) {
        return clause(
                label,
                keys,
                key -> "$" + key.column() + (key.descending() ? " desc" : "")
                        + (key.nullsFirst() ? " nulls first" : ""));
    }

    private static String columns(String label, List<Integer> columns) {
        return clause(label, columns, column -> "$" + column);
    }

    private static <T> String clause(String label, List<T> items, Function<T, String> text) {
        return items.isEmpty() ? "" : items.stream().map(text).collect(Collectors.joining(", ", label + " ", ""));
    }

    private static String held(boolean buildsLeft) {
        return buildsLeft ? ", holding the left" : ", holding the right";
    }
}
