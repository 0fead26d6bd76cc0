package org.legacyfmt.exec.stream;

import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlannedTable;

/** The first and the last split of a scan. */
final class EndSplits {
    /** Of fewer, two would be too large a share. */
    private static final int MIN_SPLITS = 8;

    private EndSplits() {}

    /** A scan of those two splits, if there are many more, and the whole scan would have to open them. */
    static Optional<Plan.Scan> sample(Plan.Scan scan) {
        List<? extends Part> parts = scan.table().planScan(scan.request()).parts();
        if (parts.size() < MIN_SPLITS
                && parts.stream().mapToInt(part -> part.splits().size()).sum() < MIN_SPLITS) {
            return Optional.empty();
        }
        if (scan.request().columns().stream()
                .allMatch(column -> parts.get(0).constant(column).isPresent())) {
            return Optional.empty();
        }
        List<Part> ends = List.of(new End(parts.get(0), false), new End(parts.get(parts.size() - 1), true));
        FormatTable table = new PlannedTable(scan.table(), new Scan(ends, "the first and the last split"));
        return Optional.of(new Plan.Scan(scan.name(), table, scan.request(), scan.types()));
    }

    /** It offers no constants, so that its rows always come from its split and never from the whole part's count. */
    private record End(Part part, boolean isLast) implements Part {
        @Override
        public String name() {
            return part.name();
        }

        @Override
        public long rowCount() {
            return part.rowCount();
        }

        @Override
        public long storedBytes() {
            return part.storedBytes();
        }

        @Override
        public List<Split> splits() {
            List<? extends Split> all = part.splits();
            return all.isEmpty() ? List.of() : List.of(all.get(isLast ? all.size() - 1 : 0));
        }
    }
}
