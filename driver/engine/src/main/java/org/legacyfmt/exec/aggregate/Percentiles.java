package org.legacyfmt.exec.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.sort.SortedRows;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;

/** Picks percentiles from sorted rows by reading them twice: one reader runs a group ahead, to count it. */
final class Percentiles {
    private final List<AggregateCall> calls;
    private final List<DataType> storedTypes;
    private final List<Integer> places;
    private final List<Integer> keys;

    /** The sorted rows have the stored types, with each input column at its place. The keys are places too. */
    Percentiles(List<AggregateCall> calls, List<DataType> storedTypes, List<Integer> places, List<Integer> keys) {
        this.calls = calls;
        this.storedTypes = storedTypes;
        this.places = places;
        this.keys = keys;
    }

    /** Each call becomes the value of the one row whose flag is set. Its flags stand before the positions. */
    static GroupLayout.Input input(List<AggregateCall> calls, List<DataType> types) {
        List<DataType> flagged = new ArrayList<>(types);
        List<AggregateCall> firsts = new ArrayList<>();
        for (AggregateCall call : calls) {
            int flag = flagged.size() - 1;
            flagged.add(flag, DataType.BOOLEAN);
            firsts.add(new AggregateCall(
                    AggregateFunction.FIRST, call.type(), call.arguments().subList(0, 1), flag, List.of(), List.of()));
        }
        return new GroupLayout.Input(firsts, flagged);
    }

    void pick(Sorter sorted, Sink groups, Cancellation cancellation) {
        SortedRows ahead = new SortedRows(sorted.read(), storedTypes.size(), keys, cancellation);
        SortedRows rows = new SortedRows(sorted.read(), storedTypes.size(), keys, cancellation);
        RowStore picked = new RowStore(storedTypes);
        long[][] flags = new long[calls.size()][Batch.MAX_ROWS];
        long[] wanted = new long[calls.size()];
        for (boolean more = ahead.advance(); more; ) {
            long size = 0;
            do {
                size++;
                more = ahead.advance();
            } while (more && !ahead.startsGroup());
            for (long index = 0; index < size && rows.advance(); index++) {
                long any = 0;
                for (int call = 0; call < wanted.length; call++) {
                    wanted[call] = index == 0 ? indexOf(calls.get(call), rows, size) : wanted[call];
                    flags[call][picked.size()] = wanted[call] == index ? 1 : 0;
                    any |= flags[call][picked.size()];
                }
                if (any != 0) {
                    picked.append(rows.columns(), rows.row(), rows.row() + 1);
                }
                if (picked.size() == Batch.MAX_ROWS) {
                    flush(picked, flags, groups);
                }
            }
        }
        if (picked.size() > 0) {
            flush(picked, flags, groups);
        }
    }

    private long indexOf(AggregateCall call, SortedRows rows, long size) {
        DoubleVector fractions =
                (DoubleVector) rows.columns()[places.get(call.arguments().get(1))];
        return CallNeeds.percentileIndex(call, fractions.values()[rows.row()], size);
    }

    private void flush(RowStore picked, long[][] flags, Sink groups) {
        List<Vector> columns = new ArrayList<>(Arrays.asList(picked.columns()));
        List<Integer> numbering = new ArrayList<>(places);
        for (long[] flag : flags) {
            numbering.add(numbering.size() - 1, columns.size());
            columns.add(new LongVector(flag, null, picked.size()));
        }
        groups.add(Columns.view(Batch.of(picked.size(), columns), numbering));
        picked.clear();
    }
}
