package org.legacyfmt.function.registry;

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
 * A call whose arguments fit a {@link FunctionSignature}, and the ways to give it a body.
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

    public Instant statementStart() {
        return context.statementStart();
    }

    public int count() {
        return arguments.size();
    }

    public Expression argument(int index) {
        return arguments.get(index);
    }

    public DataType type(int index) {
        return argument(index).type();
    }

    public boolean hasNullConstant() {
        return arguments.stream().anyMatch(each -> each instanceof Constant constant && constant.value() == null);
    }

    /** The value of an argument, or null if it is NULL or differs from row to row. */
    public @Nullable Object constant(int index) {
        return argument(index) instanceof Constant constant ? constant.value() : null;
    }

    /** The value of an argument that must be the same for all rows. */
    public Object requireConstant(int index, String what) {
        Expression argument = argument(index);
        // A call of constants was left unfolded only because it fails, so evaluating it raises the right error.
        Object value = isClosed(argument) ? Evaluators.valueOf(argument) : null;
        if (value == null) {
            throw invalid(what + " must be a constant");
        }
        return value;
    }

    /** The same call, with values for the optional arguments that were left out of the last places. */
    public Invocation withDefaults(int fullCount, Expression... defaults) {
        Stream<Expression> missing = Stream.of(defaults).skip((long) defaults.length - (fullCount - count()));
        return new Invocation(name, Stream.concat(arguments.stream(), missing).toList(), traits, context);
    }

    public Invocation with(Expression... others) {
        return new Invocation(name, List.of(others), traits, context);
    }

    /** The same call under another name. Calls are told apart by name, so it must show what is built into a kernel. */
    public Invocation named(String other) {
        return new Invocation(other, arguments, traits, context);
    }

    /** The same call with a trait that only these arguments give it. */
    public Invocation having(Trait trait) {
        return new Invocation(name, arguments, Sets.immutableEnumSet(Sets.union(traits, Set.of(trait))), context);
    }

    /** Calls another function. */
    public Expression call(String function, Expression... others) {
        return context.resolver().call(function, List.of(others), statementStart());
    }

    public Expression strict(DataType type, Calls.Body body) {
        return Calls.with(Calls.strict(name, type, arguments, body), traits);
    }

    public Expression nullable(DataType type, Calls.NullableBody body) {
        return statefulNullable(type, () -> body);
    }

    public Expression statefulNullable(DataType type, Supplier<Calls.NullableBody> bodies) {
        return kernel(type, () -> Calls.nullableKernel(name, type, arguments, bodies.get()));
    }

    public Expression longs(DataType type, Calls.LongLoop loop, Calls.Body exact) {
        return statefulLongs(type, () -> loop, exact);
    }

    public Expression statefulLongs(DataType type, Supplier<Calls.LongLoop> loops, Calls.Body exact) {
        return Calls.with(Calls.statefulLongs(name, type, arguments, loops, exact), traits);
    }

    public Expression kernel(DataType type, Supplier<Kernel> kernels) {
        return Calls.of(name, type, arguments, traits, kernels);
    }

    /** A strict call whose body keeps state, such as a compiled pattern: each thread gets its own. */
    public Expression stateful(DataType type, Supplier<Calls.Body> bodies) {
        return kernel(type, () -> Calls.exactKernel(name, type, arguments, bodies.get()));
    }

    /** A strict call that gives text. */
    public Expression text(Calls.Body body) {
        return strict(textType(), body);
    }

    /** Text made from collated text has the same collation. */
    public DataType textType() {
        return DataType.VARCHAR.withCollation(collation());
    }

    public @Nullable String collation() {
        return arguments.stream()
                .map(argument -> argument.type().collation())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public QueryException invalid(String reason) {
        return new QueryException(SqlState.INVALID_ARGUMENT, name + ": " + reason);
    }

    private static boolean isClosed(Expression expression) {
        return expression instanceof Constant
                || (!expression.arguments().isEmpty()
                        && expression.arguments().stream().allMatch(Invocation::isClosed));
    }
}
