package org.legacyfmt.expression;

import com.google.common.collect.Sets;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/**
 * Makes calls from plain Java functions, and folds those whose arguments are constants.
 *
 * <p>A function is written once, exactly, on boxed values. Where speed matters it also gets a loop on primitives. The
 * loop may reject a batch, for example at an overflow, and the boxed form then computes that batch.
 */
public final class Calls {
    /** A function of boxed values, none of them NULL. The array is reused. */
    public interface Body {
        @Nullable
        Object apply(Object[] arguments);
    }

    /** A function of boxed values that may be NULL. The array is reused. */
    public interface NullableBody {
        @Nullable
        Object apply(@Nullable Object[] arguments);
    }

    /** Fills {@code result}, or returns false to give up. NULL rows hold anything, and must not make it throw. */
    public interface LongLoop {
        boolean apply(long[][] arguments, long[] result, int size);
    }

    /** As {@link LongLoop}, for doubles. */
    public interface DoubleLoop {
        boolean apply(double[][] arguments, double[] result, int size);
    }

    /**
     * The bound on one call's result for a batch. That memory is outside the budget, and {@code repeat} and its like
     * can blow it up.
     */
    private static final int MAX_BATCH_BYTES = Batch.MAX_ROWS * 16 * 1024;

    private static final long CALENDAR_SECONDS =
            Ticks.sinceEpoch(LocalDateTime.MAX).toSeconds();

    private Calls() {}

    /** A call of which nothing is known but its kernel. */
    public static Expression of(String name, DataType type, List<Expression> arguments, Supplier<Kernel> kernels) {
        return fold(new Call(name, type, List.copyOf(arguments), kernels));
    }

    public static Expression of(
            String name, DataType type, List<Expression> arguments, Set<Trait> traits, Supplier<Kernel> kernels) {
        return fold(new Call(name, type, List.copyOf(arguments), traits, kernels));
    }

    /** Adds traits to a call that one of these methods has just made, unless it became a constant. */
    public static Expression with(Expression made, Trait... traits) {
        return with(made, Set.of(traits));
    }

    public static Expression with(Expression made, Set<Trait> traits) {
        return made instanceof Call call
                ? call.withTraits(Sets.immutableEnumSet(Sets.union(call.traits(), traits)))
                : made;
    }

    /** Computes a call of constants. One that fails stays a call, since no row may ever reach it. */
    public static Expression fold(Expression expression) {
        List<Expression> arguments = expression.arguments();
        if (arguments.isEmpty()
                || !arguments.stream().allMatch(Constant.class::isInstance)
                || !expression.isDeterministic()) {
            return expression;
        }
        try {
            Object value = Evaluators.valueOf(expression);
            // The rows of a long series must not be listed, as comparing or printing a constant would do.
            return value instanceof List<?> items && items.size() > ValueLimits.MAX_ELEMENTS
                    ? expression
                    : new Constant(value, expression.type());
        } catch (QueryException e) {
            return expression;
        }
    }

    /** A call that is NULL exactly where an argument is, unless it is given {@link Trait#NULLABLE}. */
    public static Expression strict(String name, DataType type, List<Expression> arguments, Body body) {
        return of(name, type, arguments, Set.of(), () -> exactKernel(name, type, arguments, body));
    }

    /** A call that sees its NULL arguments. */
    public static Expression nullable(String name, DataType type, List<Expression> arguments, NullableBody body) {
        return of(name, type, arguments, () -> nullableKernel(name, type, arguments, body));
    }

    public static Kernel nullableKernel(String name, DataType type, List<Expression> arguments, NullableBody body) {
        return new BoxedKernel(name, type, typesOf(arguments), false, body);
    }

    /** A strict call whose arguments and result are held as longs. */
    public static Expression longs(String name, DataType type, List<Expression> arguments, LongLoop loop, Body exact) {
        return statefulLongs(name, type, arguments, () -> loop, exact);
    }

    /** As {@link #longs}, for a loop that each thread needs for itself. */
    public static Expression statefulLongs(
            String name, DataType type, List<Expression> arguments, Supplier<LongLoop> loops, Body exact) {
        return longs(name, type, arguments, loops, () -> exactKernel(name, type, arguments, exact));
    }

    /** As {@link #statefulLongs}, with a kernel of one's own for the batches that the loop gives up on. */
    public static Expression longs(
            String name,
            DataType type,
            List<Expression> arguments,
            Supplier<LongLoop> loops,
            Supplier<Kernel> fallbacks) {
        return of(name, type, arguments, Set.of(), () -> {
            LongLoop loop = loops.get();
            Kernel fallback = fallbacks.get();
            Flattener flattener = new Flattener(arguments.size());
            Buffers buffers = new Buffers();
            long[][] inputs = new long[arguments.size()][];
            return (vectors, size) -> {
                FlatVector[] flat = flattener.flatten(vectors);
                for (int i = 0; i < flat.length; i++) {
                    if (!(flat[i] instanceof LongVector longs)) {
                        return InliningBarrier.call(() -> fallback.apply(flat, size));
                    }
                    inputs[i] = longs.values();
                }
                long[] result = buffers.longs(size);
                return loop.apply(inputs, result, size) && isOnCalendar(type, result, size)
                        ? new LongVector(result, buffers.anyNull(flat, size), size)
                        : InliningBarrier.call(() -> fallback.apply(flat, size));
            };
        });
    }

    /** A strict call whose arguments and result are held as doubles. */
    public static Expression doubles(
            String name, DataType type, List<Expression> arguments, DoubleLoop loop, Body exact) {
        return of(name, type, arguments, Set.of(), () -> {
            Kernel fallback = exactKernel(name, type, arguments, exact);
            Flattener flattener = new Flattener(arguments.size());
            Buffers buffers = new Buffers();
            double[][] inputs = new double[arguments.size()][];
            return (vectors, size) -> {
                FlatVector[] flat = flattener.flatten(vectors);
                for (int i = 0; i < flat.length; i++) {
                    inputs[i] = ((DoubleVector) flat[i]).values();
                }
                double[] result = buffers.doubles(size);
                return loop.apply(inputs, result, size)
                        ? new DoubleVector(result, buffers.anyNull(flat, size), size)
                        : fallback.apply(flat, size);
            };
        });
    }

    /** The row-by-row kernel of a strict function, for a kernel of one's own to fall back on. */
    public static Kernel exactKernel(String name, DataType type, List<Expression> arguments, Body body) {
        return new BoxedKernel(name, type, typesOf(arguments), true, body::apply);
    }

    /** Bounds what a function makes for one batch. */
    public static int checkBatchBytes(String name, long bytes) {
        if (bytes > MAX_BATCH_BYTES) {
            throw new QueryException(SqlState.OVER_LIMIT, name + " would make more than 32 MB for one batch of rows");
        }
        return (int) bytes;
    }

    /** The error for a result that its type cannot hold. */
    public static QueryException outOfRange(String operation, DataType type, @Nullable Throwable cause) {
        SqlState state = type.kind().isNumber() ? SqlState.NUMBER_OUT_OF_RANGE : SqlState.DATETIME_OVERFLOW;
        return new QueryException(state, "The result of " + operation + " is out of range for " + type, cause);
    }

    /** Checks that ticks lie on the calendar. At scales 0 to 2, a long reaches past the last year that can be shown. */
    private static boolean isOnCalendar(DataType type, long[] ticks, int size) {
        if (!type.kind().isTimestamp() || type.scale() > 2) {
            return true;
        }
        long limit = CALENDAR_SECONDS * Ticks.perSecond(type.scale());
        boolean fits = true;
        for (int row = 0; row < size; row++) {
            fits &= ticks[row] < limit && ticks[row] > -limit;
        }
        return fits;
    }

    private static List<DataType> typesOf(List<Expression> arguments) {
        return arguments.stream().map(Expression::type).toList();
    }
}
