package org.legacyfmt.exec.flow;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operator's result as morsels, in order. One thread at a time asks for them, and opens each that it gets. */
public interface Source {
    Source EMPTY = () -> null;

    /** Null at the end. */
    @Nullable
    Morsel next();

    static Source of(Morsel only) {
        return of(List.of(only));
    }

    static Source of(List<Morsel> morsels) {
        Iterator<Morsel> remaining = morsels.iterator();
        return () -> remaining.hasNext() ? remaining.next() : null;
    }

    /** Passes every batch through a stage, of which each lane gets its own. */
    default Source through(Scope scope, Supplier<Stage> newStage) {
        PerLane<Stage> stages = new PerLane<>(scope, newStage);
        return () -> {
            Morsel morsel = next();
            return morsel == null ? null : lane -> stages.get(lane).over(morsel.open(lane), scope);
        };
    }
}
