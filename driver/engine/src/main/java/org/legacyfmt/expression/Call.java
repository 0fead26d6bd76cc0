package org.legacyfmt.expression;

import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.NEVER_NULL;
import static org.legacyfmt.expression.Trait.NULLABLE;
import static org.legacyfmt.expression.Trait.SKIPS_NULLS;
import static org.legacyfmt.expression.Trait.VOLATILE;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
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
public record Call(String name, DataType type, List<Expression> arguments, Set<Trait> traits, Supplier<Kernel> kernels)
        implements Expression {
    public static final String NOT = "NOT";
    public static final String IS_NULL = "IS_NULL";

    /** A call of which nothing is known. One without arguments is taken to be volatile. */
    public Call(String name, DataType type, List<Expression> arguments, Supplier<Kernel> kernels) {
        this(
                name,
                type,
                arguments,
                arguments.isEmpty() ? Set.of(VOLATILE, NULLABLE) : Set.of(CALLED_ON_NULL, NULLABLE),
                kernels);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public Call withTraits(Set<Trait> others) {
        return new Call(name, type, arguments, others, kernels);
    }

    /** Whether it is NULL wherever an argument is. */
    public boolean isStrict() {
        return !has(CALLED_ON_NULL) && !has(SKIPS_NULLS) && !has(NEVER_NULL);
    }

    @Override
    public boolean isNullable(IntPredicate nullableColumns) {
        if (has(NEVER_NULL) || has(NULLABLE)) {
            return has(NULLABLE);
        }
        return has(SKIPS_NULLS)
                ? arguments.stream().allMatch(argument -> argument.isNullable(nullableColumns))
                : Expression.super.isNullable(nullableColumns);
    }

    @Override
    public Call mapArguments(UnaryOperator<Expression> mapping) {
        return new Call(name, type, arguments.stream().map(mapping).toList(), traits, kernels);
    }

    @Override
    public boolean isDeterministic() {
        return !has(VOLATILE) && Expression.super.isDeterministic();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Call call
                && name.equals(call.name)
                && type.equals(call.type)
                && arguments.equals(call.arguments)
                && (!has(VOLATILE) || kernels.equals(call.kernels));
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
