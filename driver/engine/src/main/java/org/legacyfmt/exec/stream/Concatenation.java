package org.legacyfmt.exec.stream;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.exec.flow.Completion;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.plan.Plan;

/** UNION ALL. Each input starts when the one before has no more morsels, and frees its memory once it has been read. */
public final class Concatenation implements Source {
    private final Iterator<Plan> inputs;
    private final Scope scope;
    private final boolean ordered;
    private Source current = Source.EMPTY;

    public Concatenation(Plan.Union union, Scope scope, boolean ordered) {
        this.inputs = union.inputs().iterator();
        this.scope = scope;
        this.ordered = ordered;
    }

    @Override
    public @Nullable Morsel next() {
        Morsel morsel = current.next();
        while (morsel == null && inputs.hasNext()) {
            Scope own = scope.child();
            current = new Completion(own.start(inputs.next(), ordered), own::close);
            morsel = current.next();
        }
        return morsel;
    }
}
