package org.legacyfmt.exec.stream;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.Plan;

/** OFFSET and LIMIT. Skipped rows are not decoded, and the input is not asked for a row too many. */
public final class LimitOperator implements Batches {
    private final Batches input;
    private final Buffers buffers = new Buffers();
    private final SelectedBatch selected = new SelectedBatch();
    private long toSkip;
    private long toGive;

    public LimitOperator(Plan.Limit limit, Scope scope) {
        this(
                Pipeline.of(scope, limit.input(), true).readSkipping(skipsFreely(limit.input()) ? limit.offset() : 0),
                limit.offset(),
                limit.count());
    }

    public LimitOperator(Batches input, long offset, long count) {
        this.input = input;
        this.toSkip = offset;
        this.toGive = count;
    }

    @Override
    public @Nullable Batch next() {
        while (toGive > 0) {
            Batch batch = input.next();
            if (batch == null) {
                break;
            }
            int skipped = (int) Math.min(toSkip, batch.size());
            int count = (int) Math.min(toGive, batch.size() - skipped);
            toSkip -= skipped;
            toGive -= count;
            if (count == batch.size()) {
                return batch;
            }
            if (count > 0) {
                return selected.of(batch, Columns.sequence(buffers.ints(count), skipped, count), count);
            }
        }
        return null;
    }

    @Override
    public void close() {
        input.close();
    }

    /** Whether its rows can be counted without computing anything. */
    private static boolean skipsFreely(Plan plan) {
        return plan instanceof Plan.Scan || (plan instanceof Plan.Project project && skipsFreely(project.input()));
    }
}
