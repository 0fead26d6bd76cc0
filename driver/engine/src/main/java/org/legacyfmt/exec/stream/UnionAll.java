package org.legacyfmt.exec.stream;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.exec.flow.Completion;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;

/** UNION ALL. Each input starts when the one before has no more morsels, and frees its memory once it has been read. */
public final class UnionAll implements Source {
    private final Iterator<Function<Scope, Source>> inputs;
    private final Scope scope;
    private Source current = Source.EMPTY;

    /** Each input is started in a scope of its own. */
    public UnionAll(List<Function<Scope, Source>> inputs, Scope scope) {
        this.inputs = inputs.iterator();
        this.scope = scope;
    }

    @Override
    public @Nullable Morsel next() {
        Morsel morsel = current.next();
        while (morsel == null && inputs.hasNext()) {
            Scope own = scope.child();
            current = new Completion(inputs.next().apply(own), own::close);
            morsel = current.next();
        }
        return morsel;
    }
}
