package org.legacyfmt.expression;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind.Storage;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Evaluates {@link Case}: first which branch each row takes, then each branch on its own rows. */
final class CaseEvaluator implements Evaluator {
    private final DataType type;
    private final List<Selector> conditions;
    private final List<Evaluator> results;
    private final @Nullable FlatVector constantResults;
    private final SelectedBatch view = new SelectedBatch(false);
    private final Buffers output = new Buffers();
    private final Buffers open = new Buffers();
    private final Buffers matches = new Buffers();
    private final Gatherer[] gatherers;

    CaseEvaluator(Case choice, Evaluators evaluators) {
        List<Expression> branches = ImmutableList.<Expression>builder()
                .addAll(choice.results())
                .add(choice.otherwise())
                .build();
        this.type = choice.type();
        this.conditions = choice.conditions().stream()
                .map(condition -> evaluators.selector(condition, false))
                .toList();
        this.results = evaluators.evaluators(branches);
        this.constantResults = branches.stream().allMatch(Constant.class::isInstance) ? dictionaryOf(branches) : null;
        this.gatherers = branches.stream().map(branch -> new Gatherer()).toArray(Gatherer[]::new);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        int[] branches = chooseBranches(batch);
        if (constantResults != null) {
            return new DictionaryVector(constantResults, branches, size);
        }
        boolean primitive = type.kind().storage() == Storage.LONG || type.kind().storage() == Storage.DOUBLE;
        FlatVector[] values = new FlatVector[results.size()];
        boolean sawNull = false;
        int[] rows = open.ints(size);
        for (int branch = 0; branch < values.length; branch++) {
            int count = rowsOf(branch, branches, size, rows);
            if (count > 0) {
                FlatVector value = gatherers[branch].flatten(results.get(branch).evaluate(view.of(batch, rows, count)));
                sawNull |= value.mayHaveNulls();
                primitive = primitive && scatter(value, rows, count, size);
                // The next branch reuses the view's arrays, which this value may be one of.
                values[branch] = type.kind().isScaled() || !primitive ? value.copy() : value;
            }
        }
        if (!primitive) {
            return interleave(values, branches, size);
        }
        boolean[] nulls = sawNull ? output.flags(size) : null;
        return type.kind().storage() == Storage.LONG
                ? new LongVector(output.longs(size), nulls, size)
                : new DoubleVector(output.doubles(size), nulls, size);
    }

    private int[] chooseBranches(Batch batch) {
        int size = batch.size();
        int[] branches = output.ints(size);
        int[] undecided = open.allRows(size);
        int[] matched = matches.ints(size);
        int otherwise = conditions.size();
        Arrays.fill(branches, 0, size, otherwise);
        int count = size;
        for (int branch = 0; branch < otherwise && count > 0; branch++) {
            int found = conditions.get(branch).select(view.of(batch, undecided, count), matched);
            for (int i = 0; i < found; i++) {
                branches[undecided[matched[i]]] = branch;
            }
            if (found > 0 && branch + 1 < otherwise) {
                count = rowsOf(otherwise, branches, size, undecided);
            }
        }
        return branches;
    }

    private static int rowsOf(int branch, int[] branches, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += branches[row] == branch ? 1 : 0;
        }
        return count;
    }

    /** Puts a branch's values in their rows of the output. Returns false for decimals that outgrew a long. */
    private boolean scatter(FlatVector value, int[] rows, int count, int size) {
        if (value instanceof LongVector longs) {
            long[] from = longs.values();
            long[] to = output.longs(size);
            for (int i = 0; i < count; i++) {
                to[rows[i]] = from[i];
            }
        } else if (value instanceof DoubleVector doubles) {
            double[] from = doubles.values();
            double[] to = output.doubles(size);
            for (int i = 0; i < count; i++) {
                to[rows[i]] = from[i];
            }
        } else {
            return false;
        }
        boolean[] nulls = output.flags(size);
        for (int i = 0; i < count; i++) {
            nulls[rows[i]] = value.isNull(i);
        }
        return true;
    }

    private Vector interleave(FlatVector[] values, int[] branches, int size) {
        VectorBuilder builder = new VectorBuilder(type, size);
        int[] positions = new int[values.length];
        for (int row = 0; row < size; row++) {
            builder.appendRow(values[branches[row]], positions[branches[row]]++);
        }
        return builder.build();
    }

    private FlatVector dictionaryOf(List<Expression> constants) {
        VectorBuilder builder = new VectorBuilder(type, constants.size());
        constants.forEach(constant -> builder.append(((Constant) constant).value()));
        return builder.build();
    }
}
