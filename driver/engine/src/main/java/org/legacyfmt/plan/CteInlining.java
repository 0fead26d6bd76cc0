package org.legacyfmt.plan;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Expression;

/**
 * Puts WITH queries in the place of their scans, where that costs less than keeping their rows: a query that runs once
 * anyway, a plain scan of a table, or one that is NOT MATERIALIZED. A volatile query is never inlined.
 */
public final class CteInlining {
    /** The most operators and function calls of a query that is as cheap to repeat as to read back. */
    private static final int MAX_CHEAP_STEPS = 16;

    /** The most nodes that the copies of a NOT MATERIALIZED query may have, as a chain of them would double each time. */
    private static final int MAX_COPIED_NODES = 256;

    /** How one query is read. */
    private static final class Uses {
        /** The sub-queries and recursive steps around its definition. */
        final int loops;

        int count;
        boolean inLoop;

        Uses(int loops) {
            this.loops = loops;
        }
    }

    private final Map<Integer, Uses> usesById = new HashMap<>();
    private final Map<Integer, Plan> inlined = new HashMap<>();

    private CteInlining() {}

    /** Scans of queries that are defined outside the plan stay as they are. */
    public static Plan apply(Plan plan) {
        CteInlining inlining = new CteInlining();
        inlining.count(plan, 0);
        return inlining.usesById.isEmpty() ? plan : inlining.inline(plan);
    }

    private void count(Plan plan, int loops) {
        if (plan instanceof Plan.With with) {
            Uses uses = new Uses(loops);
            // Copies of one definition may differ in their bodies, so the busiest speaks for all.
            Uses earlier = usesById.put(with.id(), uses);
            count(with.body(), loops);
            if (uses.count > 0) {
                count(with.query(), loops);
            }
            if (earlier != null) {
                uses.count = Math.max(uses.count, earlier.count);
                uses.inLoop |= earlier.inLoop;
            }
        } else if (plan instanceof Plan.CteScan scan) {
            Uses uses = usesById.get(scan.id());
            if (uses != null) {
                uses.count++;
                uses.inLoop |= loops > uses.loops;
            }
        } else if (plan instanceof Plan.Correlate || plan instanceof Plan.Recursion) {
            count(plan.inputs().get(0), loops);
            count(plan.inputs().get(1), loops + 1);
        } else {
            plan.inputs().forEach(input -> count(input, loops));
        }
    }

    private Plan inline(Plan plan) {
        if (plan instanceof Plan.CteScan scan) {
            Plan query = inlined.get(scan.id());
            return query == null ? scan : pick(query, scan.columns());
        }
        if (!(plan instanceof Plan.With with)) {
            return Plans.mapInputs(plan, this::inline);
        }
        Uses uses = requireNonNull(usesById.get(with.id()));
        if (uses.count == 0) {
            return inline(with.body());
        }
        Plan query = inline(with.query());
        if (!shouldInline(with.materialization(), query, uses)) {
            inlined.remove(with.id());
            return Plans.withInputs(with, List.of(query, inline(with.body())));
        }
        inlined.put(with.id(), query);
        return inline(with.body());
    }

    private static boolean shouldInline(Plan.Materialization asked, Plan query, Uses uses) {
        // Within another sub-query, the query's outer references would mean that one's arguments.
        if (asked == Plan.Materialization.ALWAYS
                || !Plans.isDeterministic(query)
                || (uses.inLoop && !OuterRefs.usedBy(query).isEmpty())) {
            return false;
        }
        return (uses.count == 1 && !uses.inLoop)
                || steps(query) <= MAX_CHEAP_STEPS
                || (asked == Plan.Materialization.NEVER && uses.count * nodes(query) <= MAX_COPIED_NODES);
    }

    /** The operators and calls of a plan that only filters and projects a leaf; too many for any other. */
    private static long steps(Plan plan) {
        if (plan instanceof Plan.Filter || plan instanceof Plan.Project) {
            return 1
                    + steps(plan.inputs().get(0))
                    + Plans.expressions(plan).stream()
                            .mapToLong(CteInlining::calls)
                            .sum();
        }
        return plan instanceof Plan.Leaf ? 0 : Integer.MAX_VALUE;
    }

    private static long calls(Expression value) {
        return (value instanceof Call ? 1 : 0)
                + value.arguments().stream().mapToLong(CteInlining::calls).sum();
    }

    private static long nodes(Plan plan) {
        return 1 + plan.inputs().stream().mapToLong(CteInlining::nodes).sum();
    }

    private static Plan pick(Plan query, List<Integer> columns) {
        List<Expression> all = Plans.columns(query);
        List<Expression> picked = columns.stream().map(all::get).toList();
        return picked.equals(all) ? query : new Plan.Project(query, picked);
    }
}
