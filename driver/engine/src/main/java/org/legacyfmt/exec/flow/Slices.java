package org.legacyfmt.exec.flow;

import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;

/** Makes a morsel of every few rows, so that all lanes can share costly work on an input that has few morsels of its own. */
public final class Slices implements Source {
    /** Morsels double after each so many, as a large input needs no slicing. */
    private static final int MORSELS_PER_SIZE = 64;

    private final Batches input;
    private final int width;
    private int rowsPerMorsel;
    private int morsels;
    private Batch batch = Columns.NO_ROWS;
    private int next;

    public Slices(Batches input, int width, int rowsPerMorsel) {
        this.input = input;
        this.width = width;
        this.rowsPerMorsel = rowsPerMorsel;
    }

    @Override
    public @Nullable Morsel next() {
        if (next == batch.size()) {
            batch = Objects.requireNonNullElse(input.next(), Columns.NO_ROWS);
            next = 0;
        }
        int count = Math.min(rowsPerMorsel, batch.size() - next);
        if (count == 0) {
            return null;
        }
        int[] rows = Columns.sequence(new int[count], next, count);
        next += count;
        if (++morsels % MORSELS_PER_SIZE == 0) {
            rowsPerMorsel = Math.min(2 * rowsPerMorsel, Batch.MAX_ROWS);
        }
        Iterator<Batch> only = Iterators.singletonIterator(Batch.of(
                count,
                Columns.all(batch, width).stream()
                        .map(column -> column.take(rows, count))
                        .toList()));
        return lane -> () -> only.hasNext() ? only.next() : null;
    }
}
