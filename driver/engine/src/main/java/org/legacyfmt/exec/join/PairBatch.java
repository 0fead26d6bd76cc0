package org.legacyfmt.exec.join;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.exec.flow.Scope;

/**
 * Pairs of a probe row and a build row, either of which may be missing. It has the left and the right columns, and
 * then the positions of the probe and the build rows, where those have any, and the {@link HoistedValues}.
 */
final class PairBatch extends LazyBatch {
    private static final int MAX_PADDED_BYTES = 1 << 19;

    private final Map<Integer, FlatVector> paddedColumns = new HashMap<>();
    private final JoinShape shape;
    private final FlatVector[] build;
    private final List<FlatVector> hoisted;
    private final boolean usesDictionaries;
    private @Nullable Batch probe;
    private int[] probeRows = {};
    private int[] buildRows = {};
    private boolean probeAscends;
    private boolean buildIsMissing;

    PairBatch(JoinShape shape, FlatVector[] build, Scope scope) {
        this(shape, build, HoistedValues.NONE, scope);
    }

    PairBatch(JoinShape shape, FlatVector[] build, HoistedValues hoisted, Scope scope) {
        super(firstHoisted(shape) + hoisted.columns().size());
        this.hoisted = hoisted.columns();
        this.shape = shape;
        this.build = build;
        this.usesDictionaries = scope.optimised();
    }

    static int firstHoisted(JoinShape shape) {
        return shape.width() + 2;
    }

    /** Probe rows must not descend. A build row of -1 is missing, and so are all probe rows without a batch. */
    Batch of(@Nullable Batch probeBatch, int[] probes, int[] builds, int count) {
        probe = probeBatch;
        probeRows = probes;
        buildRows = builds;
        int repeats = 0;
        int missing = builds[0];
        for (int i = 1; i < count; i++) {
            repeats |= probes[i] - probes[i - 1] - 1;
            missing |= builds[i];
        }
        probeAscends = repeats >= 0;
        buildIsMissing = missing < 0;
        return reset(count);
    }

    /** Pairs each probe row with its one partner, if it has one or may do without; null if that leaves none. The last two arrays are scratch. */
    @Nullable
    Batch ofNearest(Batch probeBatch, int[] partners, int[] probes, int[] builds) {
        int count = 0;
        for (int row = 0; row < probeBatch.size(); row++) {
            probes[count] = row;
            builds[count] = partners[row];
            count += partners[row] >= 0 || !shape.dropsUnmatchedProbeRows() ? 1 : 0;
        }
        return count == 0 ? null : of(probeBatch, probes, builds, count);
    }

    @Override
    protected Vector load(int index) {
        if (index >= firstHoisted(shape)) {
            return fromBuild(index, hoisted.get(index - firstHoisted(shape)));
        }
        if (index >= shape.width()) {
            return index == shape.width()
                    ? fromProbe(index, shape.probe().width())
                    : fromBuild(index, build[shape.build().width()]);
        }
        int column = index - shape.probe().offset();
        return column >= 0 && column < shape.probe().width()
                ? fromProbe(index, column)
                : fromBuild(index, build[index - shape.build().offset()]);
    }

    private Vector fromProbe(int index, int column) {
        if (probe == null) {
            return Columns.nulls(shape.probe().numberedTypes().get(column), size());
        }
        if (!probeAscends) {
            return gather(index, probe.column(column), probeRows);
        }
        return size() == probe.size() ? probe.column(column) : probe.column(column, probeRows, size());
    }

    /** Text stays a dictionary of the build rows, so later operators test or hash each of them only once. */
    private Vector fromBuild(int index, FlatVector values) {
        if (buildIsMissing) {
            return usesDictionaries && values instanceof BytesVector && values.retainedBytes() <= MAX_PADDED_BYTES
                    ? padded(index, values)
                    : values.take(buildRows, size());
        }
        return usesDictionaries && values instanceof BytesVector
                ? new DictionaryVector(values, buildRows, size())
                : gather(index, values, buildRows);
    }

    /** The dictionary has a NULL before the build rows, to stand for a missing one. */
    private Vector padded(int index, FlatVector values) {
        FlatVector dictionary = paddedColumns.computeIfAbsent(index, unused -> {
            int entries = values.size() + 1;
            return values.take(Columns.sequence(new int[entries], -1, entries), entries);
        });
        int[] codes = new int[size()];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = buildRows[i] + 1;
        }
        return new DictionaryVector(dictionary, codes, codes.length);
    }
}
