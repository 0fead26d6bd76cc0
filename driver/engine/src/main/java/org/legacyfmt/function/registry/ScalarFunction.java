package org.legacyfmt.function.registry;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Trait;

/**
 * The descriptor of one overload of a function or an operator. The binder, the optimiser, JDBC's metadata and the test
 * of the manual all read it.
 *
 * @param names the name that its calls carry, and then the aliases. One that starts with {@code $} is for the binder
 * @param columns the names of a set-returning function's columns; none if its one column is named after the function
 * @param implementation gives the result's type and the kernel, once the arguments fit the signature
 */
public record ScalarFunction(
        List<String> names,
        Category category,
        FunctionSignature signature,
        Set<Trait> traits,
        List<String> columns,
        Function<Invocation, Expression> implementation) {
    /** The lists of functions that JDBC's metadata asks for. */
    public enum Category {
        NUMERIC,
        STRING,
        TIME_DATE,
        SYSTEM,
        OTHER
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
