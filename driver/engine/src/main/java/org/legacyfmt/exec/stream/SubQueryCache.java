package org.legacyfmt.exec.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.memory.Reservation;

/** Memoises a correlated sub-query's results of at most one row, by its arguments. It stops growing when memory is short. */
final class SubQueryCache {
    private static final int ENTRY_BYTES = 100;

    private final List<DataType> types;
    private final Reservation reservation;
    private final Map<List<@Nullable Object>, Answer> byArguments = new HashMap<>();
    private long bytes;

    /** The values are empty without a match. */
    record Answer(boolean matched, List<@Nullable Object> values) {
        static final Answer NO_ROW = new Answer(false, List.of());
    }

    /** With no types, only whether there was a row matters. */
    SubQueryCache(List<DataType> types, Scope scope) {
        this.types = types;
        this.reservation = scope.newAccount().newReservation();
    }

    @Nullable
    Answer find(List<@Nullable Object> arguments) {
        return byArguments.get(arguments);
    }

    void remember(List<@Nullable Object> arguments, Answer answer) {
        long more = ENTRY_BYTES + ObjectVector.estimateBytes(arguments) + ObjectVector.estimateBytes(answer.values());
        if (reservation.tryHold(bytes + more)) {
            bytes += more;
            byArguments.put(arguments, answer);
        }
    }

    /** Null for several rows. */
    @Nullable
    Answer answerOf(Batch batch, boolean countsRows) {
        List<@Nullable Object> values = new ArrayList<>();
        for (DataType type : types) {
            values.add(Values.get(type, batch.column(values.size()), 0));
        }
        return countsRows && batch.size() > 1 ? null : new Answer(true, values);
    }

    Batch asBatch(List<Answer> answers) {
        List<Vector> columns = new ArrayList<>();
        for (DataType type : types) {
            VectorBuilder column = new VectorBuilder(type, answers.size());
            answers.forEach(
                    answer -> column.append(answer.matched() ? answer.values().get(columns.size()) : null));
            columns.add(column.build());
        }
        return Batch.of(answers.size(), columns);
    }
}
