package org.legacyfmt.exec.stream;

import java.util.Map;
import java.util.Optional;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/**
 * A sample of a stored column, for an operator that wants its least or greatest values. The best of any sample is a
 * threshold, by which the scan can skip blocks. Tables mostly grow in the order of their times and ids, so the sample is of
 * their two ends.
 */
public final class ScanSample {
    private final Plan plan;
    private final int column;
    private final Origin origin;
    private final Plan.Scan ends;

    /** A column of a scan. */
    private record Origin(Plan.Scan scan, int column) {}

    private ScanSample(Plan plan, int column, Origin origin, Plan.Scan ends) {
        this.plan = plan;
        this.column = column;
        this.origin = origin;
        this.ends = ends;
    }

    /** Empty unless the plan only filters and projects a large scan, of which the column is one. */
    public static Optional<ScanSample> of(Plan plan, int column, Scope scope) {
        return origin(plan, column)
                .filter(origin -> scope.optimised() && Plans.isDeterministic(plan))
                .flatMap(origin ->
                        EndSplits.sample(origin.scan()).map(ends -> new ScanSample(plan, column, origin, ends)));
    }

    /** The column alone, in the rows that the plan gives for the sample. */
    public Plan values() {
        return Plans.oneColumn(withScan(plan, ends), column);
    }

    /** The plan, perhaps without rows whose value in the column is not wanted. The others keep their order. */
    public Plan hinted(ColumnFilter wanted) {
        return withScan(plan, origin.scan().withHints(Map.of(origin.column(), wanted)));
    }

    private static Optional<Origin> origin(Plan plan, int column) {
        if (plan instanceof Plan.Scan scan) {
            return Optional.of(new Origin(scan, column));
        }
        if (plan instanceof Plan.Filter filter) {
            return origin(filter.input(), column);
        }
        return plan instanceof Plan.Project project && project.expressions().get(column) instanceof ColumnRef source
                ? origin(project.input(), source.index())
                : Optional.empty();
    }

    private static Plan withScan(Plan plan, Plan.Scan scan) {
        return plan instanceof Plan.Scan ? scan : Plans.mapInputs(plan, input -> withScan(input, scan));
    }
}
