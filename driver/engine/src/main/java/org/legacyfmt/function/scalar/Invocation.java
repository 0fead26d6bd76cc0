package org.legacyfmt.function.scalar;

import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.Trait;

/**
 * A call whose arguments fit a {@link Signature}, and the ways to give it a body.
 *
 * @param name the function's first name, whichever alias was written
 * @param traits those of its descriptor, which each call that is made here gets
 */
public record Invocation(String name, List<Expression> arguments, Set<Trait> traits, Context context) {
    /** Finds other functions by name, for those that are defined through them. */
    public interface Resolver {
        Expression call(String name, List<Expression> arguments, Instant statementStart);
    }

    /** What all calls of one statement share. */
    public record Context(Instant statementStart, Resolver resolver) {}

    Instant statementStart() {
        return context.statementStart();
    }

    int count() {
        return arguments.size();
    }

    Expression argument(int index) {
        return arguments.get(index);
    }

    DataType type(int index) {
        return argument(index).type();
    }

    boolean hasNullConstant() {
        return arguments.stream().anyMatch(each -> each instanceof Constant constant && constant.value() == null);
    }

    /** The value of an argument, or null if it is NULL or differs from row to row. */
    @Nullable
    Object constant(int index) {
        return argument(index) instanceof Constant constant ? constant.value() : null;
    }

    /** The value of an argument that must be the same for all rows. */
    Object requireConstant(int index, String what) {
        Expression argument = argument(index);
        // A call of constants that is still a call fails, and evaluating it says why.
        Object value = isClosed(argument) ? Evaluators.valueOf(argument) : null;
        if (value == null) {
            throw invalid(what + " must be a constant");
        }
        return value;
    }

    /** The same call, with values for the optional arguments that were left out of the last places. */
    Invocation withDefaults(int fullCount, Expression... defaults) {
        Stream<Expression> missing = Stream.of(defaults).skip((long) defaults.length - (fullCount - count()));
        return new Invocation(name, Stream.concat(arguments.stream(), missing).toList(), traits, context);
    }

    Invocation with(Expression... others) {
        return new Invocation(name, List.of(others), traits, context);
    }

    /** The same call under another name. Calls are told apart by name, so it must show what is built into a kernel. */
    Invocation named(String other) {
        return new Invocation(other, arguments, traits, context);
    }

    /** The same call with a trait that only these arguments give it. */
    Invocation having(Trait trait) {
        return new Invocation(name, arguments, Sets.immutableEnumSet(Sets.union(traits, Set.of(trait))), context);
    }

    /** Calls another function. */
    Expression call(String function, Expression... others) {
        return context.resolver().call(function, List.of(others), statementStart());
    }

    Expression strict(DataType type, Calls.Body body) {
        return Calls.with(Calls.strict(name, type, arguments, body), traits);
    }

    Expression nullable(DataType type, Calls.NullableBody body) {
        return statefulNullable(type, () -> body);
    }

    Expression statefulNullable(DataType type, Supplier<Calls.NullableBody> bodies) {
        return kernel(type, () -> Calls.nullableKernel(name, type, arguments, bodies.get()));
    }

    Expression longs(DataType type, Calls.LongLoop loop, Calls.Body exact) {
        return statefulLongs(type, () -> loop, exact);
    }

    Expression statefulLongs(DataType type, Supplier<Calls.LongLoop> loops, Calls.Body exact) {
        return Calls.with(Calls.statefulLongs(name, type, arguments, loops, exact), traits);
    }

    Expression kernel(DataType type, Supplier<Kernel> kernels) {
        return Calls.of(name, type, arguments, traits, kernels);
    }

    /** A strict call whose body keeps state, such as a compiled pattern: each thread gets its own. */
    Expression stateful(DataType type, Supplier<Calls.Body> bodies) {
        return kernel(type, () -> Calls.exactKernel(name, type, arguments, bodies.get()));
    }

    /** A strict call that gives text. */
    Expression text(Calls.Body body) {
        return strict(textType(), body);
    }

    /** Text made from collated text has the same collation. */
    DataType textType() {
        return DataType.VARCHAR.withCollation(collation());
    }

    @Nullable
    String collation() {
        return arguments.stream()
                .map(argument -> argument.type().collation())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    QueryException invalid(String reason) {
        return new QueryException(SqlState.INVALID_ARGUMENT, name + ": " + reason);
    }

    private static boolean isClosed(Expression expression) {
        return expression instanceof Constant
                || (!expression.arguments().isEmpty()
                        && expression.arguments().stream().allMatch(Invocation::isClosed));
    }
}
