package org.legacyfmt.sql.optimise;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlanVisitor;

/** Estimates plans from the row counts and statistics of their tables, and remembers the answers. */
final class Estimator implements PlanVisitor<Estimate> {
    private static final double ROWS_PER_GROUP = 10;
    private static final double ROWS_OF_UNKNOWN = 100;
    private static final double LEAST_SHARE_UNMATCHED = 0.25;

    private final IdentityHashMap<Plan, Estimate> known = new IdentityHashMap<>();
    private final Map<Integer, Estimate> ctes = new HashMap<>();

    /** The share of pairs that agree on some keys, which together have no more values than the smaller table rows. */
    static double keySelectivity(List<Double> keyDomains, double smallerTable) {
        double product = keyDomains.stream().reduce(1.0, (a, b) -> a * b);
        return 1 / Math.min(product, Math.max(1, smallerTable));
    }

    double rows(Plan plan) {
        return of(plan).rows();
    }

    Estimate of(Plan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            estimate = plan.accept(this);
            known.put(plan, estimate);
        }
        return estimate;
    }

    /** Notes the query that the scans of a WITH query read. */
    void define(int cte, Plan query) {
        ctes.put(cte, of(query));
    }

    @Override
    public Estimate visitScan(Plan.Scan scan) {
        return Estimate.ofTable((double) scan.table().estimatedRows(), Nodes.width(scan));
    }

    @Override
    public Estimate visitValues(Plan.Values values) {
        return Estimate.ofTable(values.rows().size(), Nodes.width(values));
    }

    @Override
    public Estimate visitFilter(Plan.Filter filter) {
        Estimate input = of(filter.input());
        return input.withRows(input.rows()
                * (filter.input() instanceof Plan.Scan scan
                        ? Selectivity.of(filter.condition(), scan)
                        : Selectivity.of(filter.condition())));
    }

    @Override
    public Estimate visitProject(Plan.Project project) {
        Estimate input = of(project.input());
        return new Estimate(
                input.rows(), project.expressions().stream().map(input::domain).toList());
    }

    @Override
    public Estimate visitAggregate(Plan.Aggregate aggregate) {
        return ofGroups(aggregate, aggregate.keys(), of(aggregate.input()));
    }

    @Override
    public Estimate visitGroupingSets(Plan.GroupingSets sets) {
        return ofGroups(sets, sets.keys(), of(sets.input()));
    }

    @Override
    public Estimate visitJoin(Plan.Join join) {
        return ofJoin(join);
    }

    @Override
    public Estimate visitAsofJoin(Plan.AsofJoin join) {
        return new Estimate(rows(join.left()), bothDomains(join.left(), join.right()));
    }

    @Override
    public Estimate visitCorrelate(Plan.Correlate correlate) {
        return widened(correlate, correlate.input());
    }

    @Override
    public Estimate visitSort(Plan.Sort sort) {
        return atMost(sort.input(), sort.limit());
    }

    @Override
    public Estimate visitLimit(Plan.Limit limit) {
        return atMost(limit.input(), limit.count());
    }

    @Override
    public Estimate visitWindow(Plan.Window window) {
        return widened(window, window.input());
    }

    @Override
    public Estimate visitUnion(Plan.Union union) {
        return Estimate.ofTable(union.inputs().stream().mapToDouble(this::rows).sum(), Nodes.width(union));
    }

    @Override
    public Estimate visitUnnest(Plan.Unnest unnest) {
        return widened(unnest, unnest.input());
    }

    @Override
    public Estimate visitRecursion(Plan.Recursion recursion) {
        return Estimate.ofTable(ROWS_OF_UNKNOWN, Nodes.width(recursion));
    }

    @Override
    public Estimate visitWorkTable(Plan.WorkTable table) {
        return Estimate.ofTable(ROWS_OF_UNKNOWN, Nodes.width(table));
    }

    @Override
    public Estimate visitWith(Plan.With with) {
        define(with.id(), with.query());
        return of(with.body());
    }

    @Override
    public Estimate visitCteScan(Plan.CteScan scan) {
        Estimate query = requireNonNull(ctes.get(scan.id()));
        return new Estimate(
                query.rows(), scan.columns().stream().map(query.domains()::get).toList());
    }

    private Estimate atMost(Plan input, long rows) {
        return of(input).withRows(Math.min(rows(input), (double) rows));
    }

    /** For an operator that adds columns to the rows of an input. */
    private Estimate widened(Plan plan, Plan input) {
        return padded(plan, rows(input), of(input).domains());
    }

    private static Estimate ofGroups(Plan aggregate, List<Integer> keys, Estimate input) {
        List<Double> domains = keys.stream().map(input.domains()::get).toList();
        double measured = keys.stream()
                .mapToDouble(key -> distinctValues(aggregate.inputs().get(0), key))
                .reduce(1, (a, b) -> a * b);
        double groups = Doubles.min(
                measured, input.rows() / ROWS_PER_GROUP, domains.stream().reduce(1.0, (a, b) -> a * b));
        return padded(
                aggregate,
                groups,
                domains.stream()
                        .map(domain -> Math.max(1, Math.max(Math.min(domain, groups), domain / ROWS_PER_GROUP)))
                        .toList());
    }

    /** The distinct values of the stored column that a column is, where that has statistics; otherwise infinity. */
    private static double distinctValues(Plan plan, int column) {
        if (plan instanceof Plan.Scan scan) {
            return scan.table()
                            .statistics(scan.request().columns().get(column))
                            .distinctValues()
                            .orElse(Double.POSITIVE_INFINITY)
                    + 1;
        }
        if (plan instanceof Plan.Project project && project.expressions().get(column) instanceof ColumnRef source) {
            return distinctValues(project.input(), source.index());
        }
        if (plan instanceof Plan.Join join) {
            int leftWidth = Nodes.width(join.left());
            return column < leftWidth
                    ? distinctValues(join.left(), column)
                    : distinctValues(join.right(), column - leftWidth);
        }
        return plan instanceof Plan.Filter filter ? distinctValues(filter.input(), column) : Double.POSITIVE_INFINITY;
    }

    /** The columns past those given may have another value in each row. */
    private static Estimate padded(Plan plan, double rows, List<Double> first) {
        List<Double> domains = new ArrayList<>(first);
        domains.addAll(Collections.nCopies(Nodes.width(plan) - first.size(), Math.max(1, rows)));
        return new Estimate(rows, domains);
    }

    private Estimate ofJoin(Plan.Join join) {
        Estimate left = of(join.left());
        Estimate right = of(join.right());
        List<Double> domains = bothDomains(join.left(), join.right());
        Estimate pairs = new Estimate(left.rows() * right.rows(), List.copyOf(domains));
        List<Double> keyDomains = new ArrayList<>();
        double leftTable = 1;
        double rightTable = 1;
        double share = 1;
        for (Expression condition : Nodes.conditions(join)) {
            Optional<JoinKeys.Sides> key =
                    JoinKeys.sides(condition, left.domains().size());
            if (key.isEmpty()) {
                share *= Selectivity.of(condition);
                continue;
            }
            leftTable = Math.max(leftTable, pairs.domain(key.get().left()));
            rightTable = Math.max(rightTable, pairs.domain(key.get().right()));
            double domain = Math.min(
                    pairs.domain(key.get().left()), pairs.domain(key.get().right()));
            keyDomains.add(domain);
            condition.columns().stream().forEach(column -> domains.set(column, domain));
        }
        double matches = pairs.rows() * share * keySelectivity(keyDomains, Math.min(leftTable, rightTable));
        return switch (join.type()) {
            case INNER -> new Estimate(matches, domains);
            case LEFT -> pairs.withRows(Math.max(matches, left.rows()));
            case RIGHT -> pairs.withRows(Math.max(matches, right.rows()));
            case FULL -> pairs.withRows(Math.max(matches, left.rows() + right.rows()));
            case SEMI -> left.withRows(Math.min(matches, left.rows()));
            case ANTI -> left.withRows(Math.max(left.rows() - matches, left.rows() * LEAST_SHARE_UNMATCHED));
        };
    }

    private List<Double> bothDomains(Plan left, Plan right) {
        List<Double> domains = new ArrayList<>(of(left).domains());
        domains.addAll(of(right).domains());
        return domains;
    }
}
