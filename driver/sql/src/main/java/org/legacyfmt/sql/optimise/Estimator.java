package org.legacyfmt.sql.optimise;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;

/** Estimates plans from the row counts of their tables, and remembers the answers. */
final class Estimator {
    private static final double ROWS_PER_GROUP = 10;
    private static final double ROWS_OF_UNKNOWN = 100;
    private static final double LEAST_SHARE_UNMATCHED = 0.25;

    private final IdentityHashMap<Plan, Estimate> known = new IdentityHashMap<>();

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
            estimate = compute(plan);
            known.put(plan, estimate);
        }
        return estimate;
    }

    private Estimate compute(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return Estimate.ofTable((double) scan.table().estimatedRows(), Nodes.width(scan));
        }
        if (plan instanceof Plan.Values values) {
            return Estimate.ofTable(values.rows().size(), Nodes.width(values));
        }
        if (plan instanceof Plan.Join join) {
            return ofJoin(join);
        }
        if (plan instanceof Plan.AsofJoin join) {
            return new Estimate(rows(join.left()), bothDomains(join.left(), join.right()));
        }
        if (plan instanceof Plan.Union union) {
            return Estimate.ofTable(
                    union.inputs().stream().mapToDouble(this::rows).sum(), Nodes.width(union));
        }
        return plan instanceof Plan.Unary unary
                ? ofUnary(unary, of(unary.input()))
                : Estimate.ofTable(ROWS_OF_UNKNOWN, Nodes.width(plan));
    }

    private static Estimate ofUnary(Plan.Unary plan, Estimate input) {
        if (plan instanceof Plan.Filter filter) {
            return input.withRows(input.rows() * Selectivity.of(filter.condition()));
        }
        if (plan instanceof Plan.Project project) {
            return new Estimate(
                    input.rows(),
                    project.expressions().stream().map(input::domain).toList());
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return ofGroups(aggregate, input);
        }
        if (plan instanceof Plan.Sort sort) {
            return input.withRows(Math.min(input.rows(), (double) sort.limit()));
        }
        if (plan instanceof Plan.Limit limit) {
            return input.withRows(Math.min(input.rows(), (double) limit.count()));
        }
        return padded(plan, input.rows(), input.domains());
    }

    private static Estimate ofGroups(Plan.Aggregate aggregate, Estimate input) {
        List<Double> domains =
                aggregate.keys().stream().map(input.domains()::get).toList();
        double groups = Math.min(input.rows() / ROWS_PER_GROUP, domains.stream().reduce(1.0, (a, b) -> a * b));
        return padded(
                aggregate,
                groups,
                domains.stream()
                        .map(domain -> Math.max(1, Math.max(Math.min(domain, groups), domain / ROWS_PER_GROUP)))
                        .toList());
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
