package org.legacyfmt.function.registry;

import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NULLABLE;
import static org.legacyfmt.expression.Trait.RETURNS_SET;

import com.google.common.base.Splitter;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Trait;

/** Collects the descriptors of one family of functions. */
public final class FunctionRegistry {
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    private final ScalarFunction.Category category;
    private final Consumer<ScalarFunction> functions;

    public FunctionRegistry(ScalarFunction.Category category, Consumer<ScalarFunction> functions) {
        this.category = category;
        this.functions = functions;
    }

    /** Adds an overload under each of the names, which spaces separate. A call takes the first overload that fits. */
    public void define(
            String names, String signature, Function<Invocation, Expression> implementation, Trait... traits) {
        add(names, signature, Set.of(traits), "", implementation);
    }

    /** Adds a set-returning function. It gives an array of its rows, which are ROWs if it has several columns. */
    public void defineSet(
            String names, String signature, String columns, Function<Invocation, Expression> implementation) {
        add(names, signature, Set.of(RETURNS_SET, EXPENSIVE, NULLABLE, CALLED_ON_NULL), columns, implementation);
    }

    private void add(
            String names,
            String signature,
            Set<Trait> traits,
            String columns,
            Function<Invocation, Expression> implementation) {
        functions.accept(new ScalarFunction(
                WORDS.splitToList(names),
                category,
                FunctionSignature.parse(signature),
                traits,
                WORDS.splitToList(columns),
                implementation));
    }
}
