package org.legacyfmt.expression;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind.Storage;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Evaluates {@link Case}: each condition on the rows still undecided, and each result on its own rows. */
final class CaseEvaluator implements Evaluator {
    private final DataType type;
    private final List<Selector> conditions;
    private final List<Evaluator> results;
    private final @Nullable FlatVector constantResults;
    private final boolean endsInConstant;
    private final SelectedBatch view = new SelectedBatch(false);
    private final Buffers output = new Buffers();
    private final Buffers open = new Buffers();
    private final Buffers matches = new Buffers();
    private final Gatherer[] gatherers;

    /** The values of branches that are not longs or doubles. Those two kinds are scattered straight into the output. */
    private final @Nullable FlatVector[] setAside;

    private boolean sawNull;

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
        this.endsInConstant = choice.otherwise() instanceof Constant;
        this.gatherers = branches.stream().map(branch -> new Gatherer()).toArray(Gatherer[]::new);
        this.setAside = new FlatVector[branches.size()];
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        int otherwise = conditions.size();
        int[] branches = output.ints(size);
        int[] undecided = open.allRows(size);
        int[] matched = matches.ints(size);
        Arrays.fill(branches, 0, size, otherwise);
        Arrays.fill(setAside, null);
        sawNull = false;
        boolean endIsKnown = constantResults != null || (endsInConstant && fill(otherwise, batch));
        int count = size;
        for (int branch = 0; branch < otherwise && count > 0; branch++) {
            int found = conditions.get(branch).select(view.of(batch, undecided, count), matched);
            Selectors.mark(branches, Gather.of(undecided, matched, found, matched), found, branch);
            if (found > 0 && constantResults == null) {
                compute(branch, batch, matched, found);
            }
            if (found > 0 && (branch + 1 < otherwise || !endIsKnown)) {
                count = rowsOf(otherwise, branches, size, undecided);
            }
        }
        if (count > 0 && !endIsKnown) {
            compute(otherwise, batch, undecided, count);
        }
        return constantResults != null
                ? new DictionaryVector(constantResults, branches, size)
                : assemble(branches, size);
    }

    private static int rowsOf(int branch, int[] branches, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            // Branch-free: adds 1 where the row has this branch, since an if would be mispredicted.
            count += ((branches[row] ^ branch) - 1) >>> 31;
        }
        return count;
    }

    /** Puts a constant branch in every row of the output, for the others to overwrite, if it is a long or a double. */
    private boolean fill(int branch, Batch batch) {
        int size = batch.size();
        FlatVector value = gatherers[branch].flatten(results.get(branch).evaluate(batch));
        if (value instanceof LongVector longs && type.kind().storage() == Storage.LONG) {
            Arrays.fill(output.longs(size), 0, size, longs.values()[0]);
        } else if (value instanceof DoubleVector doubles) {
            Arrays.fill(output.doubles(size), 0, size, doubles.values()[0]);
        } else {
            return false;
        }
        sawNull = value.isNull(0);
        if (sawNull) {
            Arrays.fill(output.flags(size), 0, size, true);
        }
        return true;
    }

    private void compute(int branch, Batch batch, int[] rows, int count) {
        scatter(
                branch,
                gatherers[branch].flatten(results.get(branch).evaluate(view.of(batch, rows, count))),
                rows,
                count,
                batch.size());
    }

    private void scatter(int branch, FlatVector value, int[] rows, int count, int size) {
        if (value instanceof LongVector longs && type.kind().storage() == Storage.LONG) {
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
            // The next branch reuses the view's arrays, which this value may be one of.
            setAside[branch] = value.copy();
            return;
        }
        if (sawNull || value.mayHaveNulls()) {
            markNulls(value, rows, count, size);
        }
    }

    private void markNulls(FlatVector value, int[] rows, int count, int size) {
        boolean[] nulls = output.flags(size);
        if (!sawNull) {
            Arrays.fill(nulls, 0, size, false);
            sawNull = true;
        }
        for (int i = 0; i < count; i++) {
            nulls[rows[i]] = value.isNull(i);
        }
    }

    private Vector assemble(int[] branches, int size) {
        boolean[] nulls = sawNull ? output.flags(size) : null;
        FlatVector direct = type.kind().storage() == Storage.DOUBLE
                ? new DoubleVector(output.doubles(size), nulls, size)
                : new LongVector(output.longs(size), nulls, size);
        if (Arrays.stream(setAside).allMatch(Objects::isNull)) {
            return direct;
        }
        VectorBuilder builder = new VectorBuilder(type, size);
        int[] positions = new int[setAside.length];
        for (int row = 0; row < size; row++) {
            FlatVector value = setAside[branches[row]];
            builder.appendRow(value == null ? direct : value, value == null ? row : positions[branches[row]]++);
        }
        return builder.build();
    }

    private FlatVector dictionaryOf(List<Expression> constants) {
        VectorBuilder builder = new VectorBuilder(type, constants.size());
        constants.forEach(constant -> builder.append(((Constant) constant).value()));
        return builder.build();
    }
}
