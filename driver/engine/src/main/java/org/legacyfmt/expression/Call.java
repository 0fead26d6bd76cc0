package org.legacyfmt.expression;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;

/**
 * A function or an operator, resolved for the types of its arguments. Each thread gets a kernel of its own.
 *
 * <p>Calls with the same name, type and arguments are equal, so a kernel must depend on nothing else: a constant that it
 * was prepared for, such as a pattern, stays among the arguments.
 */
public record Call(String name, DataType type, List<Expression> arguments, Supplier<Kernel> kernels)
        implements Expression {
    @Override
    public Call mapArguments(UnaryOperator<Expression> mapping) {
        return new Call(name, type, arguments.stream().map(mapping).toList(), kernels);
    }

    /** A function of nothing, such as {@code random()}, is not: the others become constants when they are resolved. */
    @Override
    public boolean isDeterministic() {
        return !arguments.isEmpty() && Expression.super.isDeterministic();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Call call
                && name.equals(call.name)
                && type.equals(call.type)
                && arguments.equals(call.arguments)
                && (!arguments.isEmpty() || kernels.equals(call.kernels));
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, arguments);
    }

    @Override
    public String toString() {
        if (arguments.size() == 2 && !Character.isLetter(name.charAt(0))) {
            return "(" + arguments.get(0) + " " + name + " " + arguments.get(1) + ")";
        }
        return arguments.stream().map(Expression::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
