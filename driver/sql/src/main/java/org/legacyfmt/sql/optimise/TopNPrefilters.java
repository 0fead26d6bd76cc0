package org.legacyfmt.sql.optimise;

import java.util.List;
import org.legacyfmt.function.CollatedTopN;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;

/** Puts a {@link CollatedTopN} beneath a short sort whose first key is collated text. It must be the last pass. */
final class TopNPrefilters {
    private static final int MAX_LIMIT = 10_000;

    private TopNPrefilters() {}

    static Plan add(Plan plan) {
        Plan mapped = Plans.mapInputs(plan, TopNPrefilters::add);
        if (!(mapped instanceof Plan.Sort sort
                && sort.limit() > 0
                && sort.limit() <= MAX_LIMIT
                && !sort.keys().isEmpty()
                && sort.input() instanceof Plan.Project project)) {
            return mapped;
        }
        SortKey first = sort.keys().get(0);
        return CollatedTopN.filterFor(project.expressions().get(first.column()), first.descending(), (int) sort.limit())
                .filter(test -> test.arguments().get(0).isDeterministic())
                .map(test ->
                        Nodes.withInput(sort, Nodes.withInput(project, Nodes.filter(project.input(), List.of(test)))))
                .orElse(mapped);
    }
}
