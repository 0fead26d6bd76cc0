package org.legacyfmt.sql.planner;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.sql.Argument;
import org.legacyfmt.sql.Query;
import org.legacyfmt.sql.bind.Parameters;

/** Takes each argument as a clock's reading or as a moment, whichever makes fewer times with and without a zone meet. */
final class ZoneChoice {
    private final List<Argument> arguments;
    private final Function<Parameters, Query> binding;

    private record Attempt(BitSet moments, Query query, int clashes) {}

    ZoneChoice(List<Argument> arguments, Function<Parameters, Query> binding) {
        this.arguments = arguments;
        this.binding = binding;
    }

    Query best() {
        BitSet open = new BitSet();
        IntStream.range(0, arguments.size())
                .filter(index -> arguments.get(index).asMoment() != null)
                .forEach(open::set);
        Attempt best = attempt(new BitSet());
        if (best.clashes() == 0 || open.isEmpty()) {
            return best.query();
        }
        Attempt all = attempt(open);
        if (all.clashes() == 0) {
            return all.query();
        }
        for (int index : open.stream().toArray()) {
            BitSet moments = (BitSet) best.moments().clone();
            moments.set(index);
            Attempt next = attempt(moments);
            best = next.clashes() < best.clashes() ? next : best;
        }
        return best.query();
    }

    private Attempt attempt(BitSet moments) {
        List<Constant> values = new ArrayList<>();
        for (Argument argument : arguments) {
            values.add(moments.get(values.size()) ? requireNonNull(argument.asMoment()) : argument.value());
        }
        Parameters parameters = new Parameters(values);
        return new Attempt(moments, binding.apply(parameters), parameters.zoneClashes());
    }
}
