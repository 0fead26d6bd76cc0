package org.legacyfmt.sql.optimise;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.Hints;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Puts the cheap conjuncts of each filter first, and tells a scan beneath one which values it can skip. */
final class ScanFilters {
    /** The work spent for each row that is dropped. */
    private static final Comparator<Expression> CHEAPEST_FIRST = Comparator.comparingDouble(condition ->
            (Traits.effort(condition) + condition.columns().cardinality()) / (1 - Selectivity.of(condition)));

    private ScanFilters() {}

    static Plan apply(Plan plan) {
        Plan mapped = Plans.mapInputs(plan, ScanFilters::apply);
        if (!(mapped instanceof Plan.Filter filter)) {
            return mapped;
        }
        List<Expression> conjuncts = Precheck.dropRedundant(Logic.conjuncts(filter.condition())).stream()
                .flatMap(each -> Stream.concat(Disjunctions.sieves(each).stream(), Stream.of(each)))
                .distinct()
                .toList();
        Plan input = filter.input() instanceof Plan.Scan scan ? withHints(scan, filter.condition()) : filter.input();
        return Nodes.filter(input, Conjuncts.order(conjuncts, CHEAPEST_FIRST));
    }

    private static Plan withHints(Plan.Scan scan, Expression condition) {
        Map<Integer, ColumnFilter> hints = Hints.of(condition);
        return hints.values().stream().anyMatch(hint -> !hint.acceptsValues() && !hint.accepts(null))
                ? Nodes.empty(scan.types())
                : scan.withHints(hints);
    }
}
