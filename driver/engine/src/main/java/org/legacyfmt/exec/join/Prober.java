package org.legacyfmt.exec.join;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.Selector;
import org.legacyfmt.plan.Inequality;

/** Joins batches to a table on one thread. Results come in the order of the probe rows, and then of the build rows. */
final class Prober implements Stage {
    private final JoinShape shape;
    private final JoinTable table;
    private final Scope scope;
    private final ProbeKeys keys;
    private final @Nullable Selector residual;

    /** What is left of the residual for pairs that the range index has found. */
    private final @Nullable Selector unindexed;

    private final @Nullable RangeIndex ranges;
    private final RangeIndex.@Nullable Search search;
    private final boolean ordered;
    private final PairBatch pairs;
    private final int maxPairs;
    private final boolean[] matched = new boolean[Batch.MAX_ROWS];
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];
    private final Buffers resultProbes = new Buffers();
    private final Buffers resultBuilds = new Buffers();
    private Batch probe = Columns.NO_ROWS;
    private JoinSide.Alone alone = JoinSide.Alone.NONE;
    private int[] ids = {};

    /** The next pair: a probe row, and how many of its key's rows are done. */
    private int row;

    private int done;

    /** The build rows that may match that probe row. */
    private int[] candidates = {};

    private int firstCandidate;
    private int candidateCount;
    private final Buffers collected = new Buffers();
    private boolean isIndexed;
    private boolean isOnlyPiece;

    /** Unless it is {@code ordered}, a probe row's pairs may come in the order of the range index. */
    Prober(
            JoinShape shape,
            JoinTable table,
            @Nullable RangeIndex ranges,
            HoistedValues hoisted,
            Scope scope,
            boolean ordered) {
        List<Expression> conjuncts = shape.residual() == null ? List.of() : Logic.conjuncts(shape.residual());
        this.ranges = ranges;
        this.search = ranges == null ? null : ranges.newSearch();
        this.unindexed = ranges == null ? null : hoisted.selector(unindexed(conjuncts, ranges));
        this.ordered = ordered;
        this.shape = shape;
        this.table = table;
        this.scope = scope;
        this.keys = new ProbeKeys(shape, table);
        this.residual = hoisted.selector(conjuncts);
        this.pairs = new PairBatch(shape, table.columns(), hoisted, scope);
        this.maxPairs = table.rowsPerBatch();
    }

    private static List<Expression> unindexed(List<Expression> conjuncts, RangeIndex ranges) {
        List<Expression> rest = new ArrayList<>(conjuncts);
        ranges.bounds().stream()
                .map(JoinShape.Bound::source)
                .filter(Inequality::isWhole)
                .forEach(each -> rest.remove(each.conjunct()));
        return rest;
    }

    /** The build rows that the join gives by themselves, once all probe rows have passed. */
    static Batches buildRowsAlone(JoinShape shape, JoinTable table, Scope scope) {
        PairBatch pairs = new PairBatch(shape, table.columns(), scope);
        boolean[] matched = table.matched();
        int[] rows = new int[table.rowsPerBatch()];
        return new Batches() {
            private int next;

            @Override
            public @Nullable Batch next() {
                int count = 0;
                for (; next < matched.length && count < rows.length; next++) {
                    rows[count] = next;
                    count += shape.build().alone().gives(matched[next]) ? 1 : 0;
                }
                return count == 0 ? null : pairs.of(null, rows, rows, count);
            }
        };
    }

    @Override
    public @Nullable Batch first(Batch batch) {
        Arrays.fill(matched, 0, batch.size(), false);
        isOnlyPiece = true;
        return first(batch, true);
    }

    /**
     * For a table that is one of several pieces: {@link #matched()} must hold what the earlier ones found, and only the
     * last gives probe rows by themselves.
     */
    @Nullable
    Batch first(Batch batch, boolean isLastPiece) {
        probe = batch;
        alone = isLastPiece ? shape.probe().alone() : JoinSide.Alone.NONE;
        ids = keys.find(batch);
        isIndexed = search != null && search.start(batch);
        row = 0;
        done = 0;
        return more();
    }

    /** Which rows of the current batch have a match. */
    boolean[] matched() {
        return matched;
    }

    @Override
    public @Nullable Batch more() {
        while (row < probe.size()) {
            scope.check();
            int firstRow = row;
            int found = applyResidual(InliningBarrier.call(table.isUnique() ? this::pairUnique : this::pairMany));
            InliningBarrier.run(() -> markMatches(found));
            int count = shape.givesPairs() ? found : 0;
            Batch result = alone != JoinSide.Alone.NONE
                    ? InliningBarrier.<@Nullable Batch>call(() -> withRowsAlone(firstRow, count))
                    : count == 0 ? null : pairs.of(probe, probeRows, buildRows, count);
            if (result != null) {
                return result;
            }
        }
        return null;
    }

    private int pairUnique() {
        int end = Math.min(probe.size(), row + maxPairs);
        int count = 0;
        for (int i = row; i < end; i++) {
            probeRows[count] = i;
            buildRows[count] = ids[i];
            count += ~ids[i] >>> 31;
        }
        row = end;
        return count;
    }

    /** A probe row without pairs counts as one, so that the batch has room for it if an outer join pads it with NULLs. */
    private int pairMany() {
        int size = probe.size();
        int count = 0;
        int room = maxPairs;
        while (row < size && room > 0) {
            if (done == 0) {
                findCandidates(ids[row]);
            }
            int from = firstCandidate + done;
            int left = candidateCount - done;
            if (left > 0 && !shape.givesPairs() && isSettled(candidates[from])) {
                left = 0;
            }
            int taken = Math.min(left, room);
            for (int i = 0; i < taken; i++) {
                probeRows[count] = row;
                buildRows[count++] = candidates[from + i];
            }
            room -= Math.max(1, taken);
            done = taken < left ? done + taken : 0;
            row += taken < left ? 0 : 1;
        }
        return count;
    }

    private void findCandidates(int id) {
        candidates = table.rowsByKey();
        if (id < 0) {
            candidateCount = 0;
        } else if (ranges == null || search == null) {
            firstCandidate = table.starts()[id];
            candidateCount = table.starts()[id + 1] - firstCandidate;
        } else {
            int end = search.end(id, row);
            firstCandidate = search.start(id, row, end);
            candidateCount = end - firstCandidate;
            boolean sorts = ordered && shape.givesPairs() && !ranges.isInRowOrder();
            if (!shape.givesPairs() && shape.build().alone() == JoinSide.Alone.NONE && isIndexed && unindexed == null) {
                // The first is a match, and one is enough.
                candidateCount = Math.min(1, candidateCount);
            } else if (sorts || !ranges.isContiguous()) {
                collectCandidates(search, end, sorts);
            }
        }
    }

    private void collectCandidates(RangeIndex.Search places, int end, boolean sorts) {
        int[] rows = collected.ints(candidateCount);
        int count = 0;
        for (int place = places.next(row, firstCandidate, end); place < end; place = places.next(row, place + 1, end)) {
            rows[count++] = candidates[place];
        }
        if (sorts) {
            Arrays.sort(rows, 0, count);
        }
        candidates = rows;
        firstCandidate = 0;
        candidateCount = count;
    }

    /** Whether a semi or anti join can learn nothing from the current row's other pairs. */
    private boolean isSettled(int nextBuildRow) {
        if (shape.build().alone() == JoinSide.Alone.NONE) {
            return matched[row];
        }
        // The thread that marked the first row of this key goes on to mark the others.
        return residual == null && done == 0 && table.matched()[nextBuildRow];
    }

    private int applyResidual(int count) {
        Selector test = isIndexed ? unindexed : residual;
        if (test == null || count == 0) {
            return count;
        }
        int[] passed = resultProbes.ints(count);
        int kept = test.select(pairs.of(probe, probeRows, buildRows, count), passed);
        Gather.of(probeRows, passed, kept, probeRows);
        Gather.of(buildRows, passed, kept, buildRows);
        return kept;
    }

    private void markMatches(int count) {
        if (shape.probe().alone() != JoinSide.Alone.NONE) {
            for (int i = 0; i < count; i++) {
                matched[probeRows[i]] = true;
            }
        }
        if (shape.build().alone() != JoinSide.Alone.NONE) {
            boolean[] flags = table.matched();
            for (int i = 0; i < count; i++) {
                flags[buildRows[i]] = true;
            }
        }
    }

    /** Puts the finished probe rows that are given by themselves in their places among the pairs. */
    private @Nullable Batch withRowsAlone(int firstRow, int pairCount) {
        if (table.isUnique() && shape.givesPairs() && isOnlyPiece) {
            return withMissingPartners(firstRow, pairCount);
        }
        int[] probes = resultProbes.ints(Batch.MAX_ROWS);
        int[] builds = resultBuilds.ints(Batch.MAX_ROWS);
        int count = 0;
        int pair = 0;
        for (int current = firstRow; current <= row; current++) {
            for (; pair < pairCount && probeRows[pair] == current; pair++) {
                probes[count] = current;
                builds[count++] = buildRows[pair];
            }
            if (current < row && alone.gives(matched[current])) {
                probes[count] = current;
                builds[count++] = -1;
            }
        }
        return count == 0 ? null : pairs.of(probe, probes, builds, count);
    }

    /** The same without a branch for each row, where an outer join gives each probe row exactly once. */
    private Batch withMissingPartners(int firstRow, int pairCount) {
        int count = row - firstRow;
        int[] builds = resultBuilds.ints(count);
        Arrays.fill(builds, 0, count, -1);
        for (int pair = 0; pair < pairCount; pair++) {
            builds[probeRows[pair] - firstRow] = buildRows[pair];
        }
        return pairs.of(probe, Columns.sequence(resultProbes.ints(count), firstRow, count), builds, count);
    }
}
