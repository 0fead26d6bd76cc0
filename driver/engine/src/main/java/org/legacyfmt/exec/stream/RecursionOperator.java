package org.legacyfmt.exec.stream;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.Plan;

/** A recursive query. Only the rows of the last round are kept, and for UNION the keys of all. */
public final class RecursionOperator implements Batches {
    private static final String WHAT = "a recursive query";

    private final Plan.Recursion plan;
    private final List<DataType> types;
    private final Scope scope;
    private final Reservation memory;
    private final Projection keys;
    private final KeyTable seen;
    private final Buffers buffers = new Buffers();
    private final SelectedBatch unseen = new SelectedBatch();
    private Scope round;
    private Batches rows;
    private RowStore given;
    private long workTableBytes;

    public RecursionOperator(Plan.Recursion plan, Scope parent) {
        this.plan = plan;
        this.types = plan.types();
        this.scope = parent.child();
        this.memory = scope.newAccount().newReservation();
        this.keys = new Projection(plan.distinctKeys());
        this.seen =
                new KeyTable(plan.distinctKeys().stream().map(Expression::type).toList(), scope);
        this.round = scope.child();
        this.rows = Pipeline.of(round, plan.seed(), true).readAsNeeded();
        this.given = new RowStore(types);
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            Batch batch = rows.next();
            if (batch == null && given.size() == 0) {
                return null;
            }
            if (batch == null) {
                startRound();
                continue;
            }
            Batch fresh = plan.distinctKeys().isEmpty() ? batch : dropSeen(batch);
            if (fresh.size() > 0) {
                given.append(fresh);
                memory.hold(workTableBytes + given.bytes() + seen.bytes(), WHAT);
                return fresh;
            }
        }
    }

    @Override
    public void close() {
        scope.close();
    }

    private void startRound() {
        RowStore last = given;
        given = new RowStore(types);
        workTableBytes = last.bytes();
        round.close();
        round = scope.withTable(plan.name(), () -> Source.of(lane -> last.read()));
        rows = Pipeline.of(round, plan.step(), true).readAsNeeded();
    }

    private Batch dropSeen(Batch batch) {
        int known = seen.size();
        int[] ids = seen.add(keys.first(batch), batch.size());
        int[] selected = buffers.ints(batch.size());
        return unseen.of(batch, selected, KeyTable.firstAppearances(ids, batch.size(), known, selected));
    }
}
