package org.legacyfmt.function.registry;

import static org.legacyfmt.expression.Trait.EXPENSIVE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluator;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Kernel;

/**
 * Runs a function that is prepared for constants, such as the unit of {@code date_trunc}, where those differ from row to
 * row. It resolves the call again for each run of rows that share their settings.
 */
public final class SettingsKernel implements Kernel {
    private static final int MAX_REMEMBERED = 100;

    private final Invocation call;
    private final int subject;
    private final DataType type;
    private final Function<Invocation, Expression> implementation;
    private final Map<List<Expression>, Evaluator> prepared = new HashMap<>();

    private SettingsKernel(
            Invocation call, int subject, DataType type, Function<Invocation, Expression> implementation) {
        this.call = call;
        this.subject = subject;
        this.type = type;
        this.implementation = implementation;
    }

    /** Every argument but the subject is a setting. The type must hold the result for any settings. */
    public static Expression resolve(
            Invocation call, int subject, DataType type, Function<Invocation, Expression> implementation) {
        boolean areConstant =
                IntStream.range(0, call.count()).allMatch(i -> i == subject || call.argument(i) instanceof Constant);
        return areConstant
                ? implementation.apply(call)
                : Calls.of(
                        call.name(),
                        type,
                        call.arguments(),
                        Set.of(EXPENSIVE),
                        () -> new SettingsKernel(call, subject, type, implementation));
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        VectorBuilder results = new VectorBuilder(type, size);
        int start = 0;
        while (start < size) {
            List<Expression> settings = settings(arguments, start);
            int end = start + 1;
            while (end < size && settings(arguments, end).equals(settings)) {
                end++;
            }
            Vector run = arguments[subject].take(IntStream.range(start, end).toArray(), end - start);
            Vector values = evaluator(settings).evaluate(Batch.of(run.size(), List.of(run)));
            IntStream.range(0, run.size()).forEach(row -> results.appendRow(values, row));
            start = end;
        }
        return results.build();
    }

    private List<Expression> settings(Vector[] arguments, int row) {
        return IntStream.range(0, arguments.length)
                .<Expression>mapToObj(i -> i == subject
                        ? new ColumnRef(0, call.type(i))
                        : new Constant(Values.get(call.type(i), arguments[i], row), call.type(i)))
                .toList();
    }

    private Evaluator evaluator(List<Expression> settings) {
        if (prepared.size() > MAX_REMEMBERED) {
            prepared.clear();
        }
        return prepared.computeIfAbsent(
                settings,
                key -> Evaluators.of(
                        Casts.cast(implementation.apply(call.with(key.toArray(Expression[]::new))), type)));
    }
}
