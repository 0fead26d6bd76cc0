package org.legacyfmt.exec.accumulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.SortKey;

/**
 * Several aggregate calls for many groups. Equal calls are computed once, and calls that leave out the same rows share
 * that work and their count. DISTINCT, percentiles and the order of concatenations are left to the caller: rows
 * arrive here picked and, where it matters, sorted. The input's last column holds positions.
 */
public final class Accumulators {
    private final Map<RowFilter, Selection> selectionsByFilter = new LinkedHashMap<>();
    private final Collection<Selection> selections = selectionsByFilter.values();
    private final List<Member> members = new ArrayList<>();
    private final List<Output> outputs = new ArrayList<>();
    private final Buffers buffers = new Buffers();
    private final SplitBatch parts = new SplitBatch();
    private long[] rows = {};

    private record Member(Selection selection, Accumulator accumulator, List<Integer> arguments) {}

    /** A call's result: a count, if it has no accumulator. */
    private record Output(Selection selection, @Nullable Accumulator accumulator) {}

    public Accumulators(List<AggregateCall> calls, List<DataType> types) {
        Map<AggregateCall, Output> made = new HashMap<>();
        for (AggregateCall call : calls) {
            outputs.add(made.computeIfAbsent(call, unused -> newOutput(call, types)));
        }
    }

    /** Makes room for so many groups. */
    public void ensure(int groups) {
        if (groups > rows.length && !outputs.isEmpty()) {
            rows = Arrays.copyOf(rows, ColumnStore.grown(rows.length, groups));
            selections.forEach(selection -> selection.grow(rows.length));
            members.forEach(member -> member.accumulator().grow(rows.length));
        }
    }

    public void add(Batch batch, int[] groups) {
        if (!outputs.isEmpty()) {
            count(groups, batch.size(), rows);
            update(batch, groups, false);
        }
    }

    /** Adds rows that are all in one group. Counting them, or the extremes of a constant, takes no pass over them. */
    public void addToOne(Batch batch, int group) {
        if (!outputs.isEmpty()) {
            rows[group] += batch.size();
            int[] groups = buffers.ints(Batch.MAX_ROWS);
            if (groups[0] != group) {
                Arrays.fill(groups, group);
            }
            update(batch, groups, true);
        }
    }

    public List<DataType> stateTypes() {
        List<DataType> types = new ArrayList<>(Collections.nCopies(selections.size(), DataType.BIGINT));
        members.forEach(member -> types.addAll(member.accumulator().stateTypes()));
        return types;
    }

    public List<FlatVector> states(int[] groups, int count) {
        List<FlatVector> states = new ArrayList<>();
        selections.forEach(selection -> states.add(new LongVector(selection.counts(rows, groups, count), null, count)));
        members.forEach(member -> states.addAll(member.accumulator().states(groups, count)));
        return states;
    }

    /** Takes in states that other accumulators of the same calls gave, consuming as many vectors as they have types. */
    public void merge(int[] groups, Iterator<FlatVector> states, int count) {
        for (Selection selection : selections) {
            selection.addCounts(groups, ((LongVector) states.next()).values(), count);
        }
        for (Member member : members) {
            FlatVector[] own = new FlatVector[member.accumulator().stateTypes().size()];
            Arrays.setAll(own, unused -> states.next());
            InliningBarrier.run(() -> member.accumulator().merge(groups, own, count));
        }
    }

    /** One call's results, in new arrays. Many threads may ask once nothing more is added. */
    public FlatVector results(int call, int[] groups, int count) {
        Output output = outputs.get(call);
        long[] counts = output.selection().counts(rows, groups, count);
        return output.accumulator() == null
                ? new LongVector(counts, null, count)
                : output.accumulator().results(groups, counts);
    }

    public long bytes() {
        long bytes = (long) rows.length * Long.BYTES;
        for (Selection selection : selections) {
            bytes += selection.bytes();
        }
        for (Member member : members) {
            bytes += member.accumulator().bytes();
        }
        return bytes;
    }

    private static void count(int[] groups, int size, long[] counts) {
        for (int row = 0; row < size; row++) {
            counts[groups[row]]++;
        }
    }

    private void update(Batch batch, int[] groups, boolean oneGroup) {
        for (Selection selection : selections) {
            InliningBarrier.run(() -> selection.select(batch, groups));
        }
        for (Member member : members) {
            Selection selection = member.selection();
            Accumulator accumulator = member.accumulator();
            int count = selection.size();
            if (count == 0) {
                continue;
            }
            FlatVector[] arguments = new FlatVector[member.arguments().size()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = selection.column(member.arguments().get(i));
            }
            if (!oneGroup) {
                InliningBarrier.run(() -> accumulator.add(selection.groups(), arguments, count));
            } else if (accumulator.ignoresRepeats()
                    && isConstant(batch.column(member.arguments().get(0)))) {
                InliningBarrier.run(() -> accumulator.add(groups, arguments, 1));
            } else {
                InliningBarrier.run(() -> accumulator.addToOne(groups, arguments, count));
            }
        }
    }

    private static boolean isConstant(Vector vector) {
        return vector instanceof DictionaryVector coded && coded.isConstant();
    }

    private Output newOutput(AggregateCall call, List<DataType> types) {
        Selection selection =
                selectionsByFilter.computeIfAbsent(RowFilter.of(call), filter -> new Selection(filter, types.size()));
        if (call.function() == AggregateFunction.COUNT) {
            return new Output(selection, null);
        }
        Member member = newMember(call, selection, types);
        members.add(member);
        return new Output(selection, member.accumulator());
    }

    private Member newMember(AggregateCall call, Selection selection, List<DataType> types) {
        List<Integer> arguments = call.arguments();
        DataType type = types.get(arguments.get(0));
        Kind.Storage storage = type.kind().storage();
        boolean greatest = call.function() == AggregateFunction.MAX;
        Accumulator accumulator = switch (call.function()) {
            case SUM -> storage == Kind.Storage.DOUBLE ? new DoubleSum(parts) : new LongSum(call.type());
            case MIN, MAX ->
                switch (storage) {
                    case LONG -> new LongExtreme(type, greatest);
                    case DOUBLE -> new DoubleExtreme(greatest);
                    case BYTES -> new TextExtreme(type, greatest);
                    case OBJECT -> null;
                };
            case BIT_AND, BIT_OR, BIT_XOR -> new Bits(call.function());
            case CO_MOMENT -> new CoMoment(arguments.get(0).equals(arguments.get(1)), parts);
            case THIRD_MOMENT -> new CentralMoment(3, parts);
            case FOURTH_MOMENT -> new CentralMoment(4, parts);
            case PRODUCT -> new DoubleProduct();
            case STRING_AGG -> new TextList();
            case ARRAY_AGG -> new ValueList(type);
            default -> null;
        };
        if (accumulator != null) {
            return new Member(selection, accumulator, arguments);
        }
        List<SortKey> ranking = CallNeeds.ranking(call, types.size() - 1);
        List<Integer> columns =
                Columns.append(ranking.stream().map(SortKey::column).toList(), arguments.get(0));

        return new Member(selection, new BestRow(ranking, Columns.pick(types, columns)), columns);
    }
}
