package org.legacyfmt.exec.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value for each lane, made at its first use. */
public final class PerLane<T> {
    private final Supplier<T> factory;
    private final List<@Nullable T> values;

    public PerLane(Scope scope, Supplier<T> factory) {
        this.factory = factory;
        this.values = new ArrayList<>(Collections.nCopies(scope.threads(), null));
    }

    public T get(int lane) {
        T value = values.get(lane);
        if (value == null) {
            value = factory.get();
            values.set(lane, value);
        }
        return value;
    }

    /** Hands over the values made so far, once no lane is running. */
    public List<T> takeAll() {
        List<T> made = new ArrayList<>();
        for (int lane = 0; lane < values.size(); lane++) {
            T value = values.set(lane, null);
            if (value != null) {
                made.add(value);
            }
        }
        return made;
    }
}
