package org.legacyfmt.exec.join;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.legacyfmt.exec.flow.DynamicFilter;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlanVisitor;
import org.legacyfmt.plan.Plans;

/** Finds the scans beneath a plan that can drop rows by a {@link DynamicFilter} on the plan's result. */
final class DynamicFilterPushdown implements PlanVisitor<Stream<DynamicFilterPushdown.Target>> {
    /** A scan, and the filter's operand over its columns. */
    record Target(Plan.Scan scan, Expression operand) {}

    /** Keeps an operand from doubling at each of many projections. */
    private static final int MAX_OPERAND_DEPTH = 4;

    private final Expression operand;

    private DynamicFilterPushdown(Expression operand) {
        this.operand = operand;
    }

    /** A scope in which the plan lacks some of the rows that fail the filters. The others keep their order. */
    static Scope apply(List<DynamicFilter> filters, Plan plan, Scope scope) {
        IdentityHashMap<Plan, Integer> uses = new IdentityHashMap<>();
        Plans.forEachNode(plan, node -> uses.merge(node, 1, Integer::sum));
        IdentityHashMap<Plan.Scan, List<DynamicFilter>> byScan = new IdentityHashMap<>();
        for (DynamicFilter filter : filters) {
            // A scan that stands in two places would be filtered in both.
            push(plan, filter.operand())
                    .filter(target -> uses.getOrDefault(target.scan(), 0) == 1)
                    .forEach(target -> byScan.computeIfAbsent(target.scan(), unused -> new ArrayList<>())
                            .add(filter.on(target.operand())));
        }
        return scope.withFilters(byScan);
    }

    private static Stream<Target> push(Plan plan, Expression operand) {
        return operand.isDeterministic() && !operand.columns().isEmpty() && depth(operand) <= MAX_OPERAND_DEPTH
                ? plan.accept(new DynamicFilterPushdown(operand))
                : Stream.empty();
    }

    @Override
    public Stream<Target> visitScan(Plan.Scan scan) {
        return Stream.of(new Target(scan, operand));
    }

    @Override
    public Stream<Target> visitValues(Plan.Values values) {
        return Stream.empty();
    }

    @Override
    public Stream<Target> visitFilter(Plan.Filter filter) {
        return push(filter.input(), operand);
    }

    @Override
    public Stream<Target> visitProject(Plan.Project project) {
        return push(
                project.input(),
                operand.mapColumns(column -> project.expressions().get(column.index())));
    }

    @Override
    public Stream<Target> visitAggregate(Plan.Aggregate aggregate) {
        return operand instanceof ColumnRef key
                        && key.index() < aggregate.keys().size()
                ? push(aggregate.input(), operand.moveColumns(aggregate.keys()::get))
                : Stream.empty();
    }

    @Override
    public Stream<Target> visitGroupingSets(Plan.GroupingSets sets) {
        return Stream.empty();
    }

    @Override
    public Stream<Target> visitJoin(Plan.Join join) {
        int leftWidth = join.left().types().size();
        boolean onLeft = operand.columns().length() <= leftWidth;
        // A side that is padded with NULLs is left alone.
        if ((!onLeft && operand.columns().nextSetBit(0) < leftWidth)
                || join.type() == JoinType.FULL
                || join.type() == (onLeft ? JoinType.RIGHT : JoinType.LEFT)) {
            return Stream.empty();
        }
        Expression own = onLeft ? operand : operand.moveColumns(column -> column - leftWidth);
        Plan other = onLeft ? join.right() : join.left();
        boolean needsMatch = join.type() == JoinType.INNER || join.type() == JoinType.SEMI;
        Stream<Target> acrossKeys = join.keys().stream()
                .filter(key -> needsMatch
                        && own instanceof ColumnRef column
                        && column.index() == (onLeft ? key.left() : key.right()))
                .flatMap(key -> push(other, Plans.columns(other).get(onLeft ? key.right() : key.left())));
        return Stream.concat(push(onLeft ? join.left() : join.right(), own), acrossKeys);
    }

    @Override
    public Stream<Target> visitAsofJoin(Plan.AsofJoin join) {
        return intoFirstColumns(join.left());
    }

    @Override
    public Stream<Target> visitCorrelate(Plan.Correlate correlate) {
        return intoFirstColumns(correlate.input());
    }

    @Override
    public Stream<Target> visitSort(Plan.Sort sort) {
        return sort.limit() == Long.MAX_VALUE ? push(sort.input(), operand) : Stream.empty();
    }

    @Override
    public Stream<Target> visitLimit(Plan.Limit limit) {
        return Stream.empty();
    }

    @Override
    public Stream<Target> visitWindow(Plan.Window window) {
        return operand instanceof ColumnRef key && window.partitionKeys().contains(key.index())
                ? push(window.input(), operand)
                : Stream.empty();
    }

    @Override
    public Stream<Target> visitUnion(Plan.Union union) {
        return union.inputs().stream().flatMap(input -> push(input, operand));
    }

    @Override
    public Stream<Target> visitUnnest(Plan.Unnest unnest) {
        return intoFirstColumns(unnest.input());
    }

    @Override
    public Stream<Target> visitRecursion(Plan.Recursion recursion) {
        return Stream.empty();
    }

    @Override
    public Stream<Target> visitWorkTable(Plan.WorkTable table) {
        return Stream.empty();
    }

    @Override
    public Stream<Target> visitWith(Plan.With with) {
        return push(with.body(), operand);
    }

    @Override
    public Stream<Target> visitCteScan(Plan.CteScan scan) {
        return Stream.empty();
    }

    private Stream<Target> intoFirstColumns(Plan input) {
        return operand.columns().length() <= input.types().size() ? push(input, operand) : Stream.empty();
    }

    private static int depth(Expression value) {
        return value.arguments().stream()
                .mapToInt(argument -> 1 + depth(argument))
                .max()
                .orElse(0);
    }
}
