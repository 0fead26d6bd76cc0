package org.legacyfmt.expression;

import java.util.Arrays;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** Gives a kernel its arguments without dictionaries, in arrays that it reuses. */
public final class Flattener {
    private final Gatherer[] gatherers;
    private final FlatVector[] flat;

    public Flattener(int arguments) {
        gatherers = new Gatherer[arguments];
        flat = new FlatVector[arguments];
        Arrays.setAll(gatherers, i -> new Gatherer());
    }

    public FlatVector[] flatten(Vector[] arguments) {
        for (int i = 0; i < flat.length; i++) {
            flat[i] = gatherers[i].flatten(arguments[i]);
        }
        return flat;
    }
}
