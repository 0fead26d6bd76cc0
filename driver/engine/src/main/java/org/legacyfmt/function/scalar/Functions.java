package org.legacyfmt.function.scalar;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.expression.Trait.RETURNS_SET;
import static org.legacyfmt.expression.Trait.VOLATILE;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Lambda;
import org.legacyfmt.function.array.ArrayFunctions;
import org.legacyfmt.function.array.ArraySearches;
import org.legacyfmt.function.array.SeriesFunctions;
import org.legacyfmt.function.format.FormatFunctions;
import org.legacyfmt.function.format.PrintFunctions;
import org.legacyfmt.function.json.JsonBuilders;
import org.legacyfmt.function.json.JsonFunctions;
import org.legacyfmt.function.json.JsonbFunctions;
import org.legacyfmt.function.math.IntegerFunctions;
import org.legacyfmt.function.math.MathFunctions;
import org.legacyfmt.function.math.Rounding;
import org.legacyfmt.function.regex.RegexFunctions;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.Overloads;
import org.legacyfmt.function.registry.ScalarFunction;
import org.legacyfmt.function.registry.ScalarFunction.Category;
import org.legacyfmt.function.text.BinaryFunctions;
import org.legacyfmt.function.text.EncodingFunctions;
import org.legacyfmt.function.text.SearchFunctions;
import org.legacyfmt.function.text.TextFunctions;
import org.legacyfmt.function.time.DateArithmetic;
import org.legacyfmt.function.time.DateConstructors;
import org.legacyfmt.function.time.DateParts;
import org.legacyfmt.function.time.TimeBuckets;

/**
 * The built-in scalar and set-returning functions, by their names in lower case, and the operators by their symbols.
 */
public final class Functions {
    /** Describing some hundred functions takes a fresh JVM a while, and many queries call none. */
    private static final Supplier<ImmutableListMultimap<String, ScalarFunction>> BY_NAME =
            Suppliers.memoize(Functions::describeAll);

    private static final ImmutableMap<String, BiFunction<Lambda, Expression, Expression>> HIGHER_ORDER =
            ImmutableMap.of(
                    "list_transform",
                    Lambda::transform,
                    "array_transform",
                    Lambda::transform,
                    "list_apply",
                    Lambda::transform,
                    "list_filter",
                    Lambda::filter,
                    "array_filter",
                    Lambda::filter);

    private Functions() {}

    private static ImmutableListMultimap<String, ScalarFunction> describeAll() {
        ImmutableListMultimap.Builder<String, ScalarFunction> all = ImmutableListMultimap.builder();
        Consumer<ScalarFunction> add = function -> function.names().forEach(name -> all.put(name, function));
        GeneralFunctions.define(new FunctionRegistry(Category.SYSTEM, add));
        MathFunctions.define(new FunctionRegistry(Category.NUMERIC, add));
        IntegerFunctions.define(new FunctionRegistry(Category.NUMERIC, add));
        Rounding.define(new FunctionRegistry(Category.NUMERIC, add));
        TextFunctions.define(new FunctionRegistry(Category.STRING, add));
        SearchFunctions.define(new FunctionRegistry(Category.STRING, add));
        RegexFunctions.define(new FunctionRegistry(Category.STRING, add));
        EncodingFunctions.define(new FunctionRegistry(Category.STRING, add));
        BinaryFunctions.define(new FunctionRegistry(Category.STRING, add));
        PrintFunctions.define(new FunctionRegistry(Category.STRING, add));
        DateParts.define(new FunctionRegistry(Category.TIME_DATE, add));
        TimeBuckets.define(new FunctionRegistry(Category.TIME_DATE, add));
        DateArithmetic.define(new FunctionRegistry(Category.TIME_DATE, add));
        DateConstructors.define(new FunctionRegistry(Category.TIME_DATE, add));
        FormatFunctions.define(new FunctionRegistry(Category.TIME_DATE, add));
        JsonFunctions.define(new FunctionRegistry(Category.OTHER, add));
        JsonBuilders.define(new FunctionRegistry(Category.OTHER, add));
        JsonbFunctions.define(new FunctionRegistry(Category.OTHER, add));
        ArrayFunctions.define(new FunctionRegistry(Category.OTHER, add));
        ArraySearches.define(new FunctionRegistry(Category.OTHER, add));
        SeriesFunctions.define(new FunctionRegistry(Category.OTHER, add));
        return all.build();
    }

    public static boolean exists(String name) {
        return BY_NAME.get().containsKey(name) || takesLambda(name);
    }

    /** The overloads of a name, in the order in which a call tries them. */
    public static List<ScalarFunction> descriptors(String name) {
        return BY_NAME.get().get(name);
    }

    /** Whether a call gives another value each time. */
    public static boolean isRandom(String name) {
        return descriptors(name).stream().anyMatch(function -> function.has(VOLATILE));
    }

    /** The function that {@code {fn name(...)}} calls. JDBC has its own meanings for a few, such as LOG. */
    public static String escaped(String name) {
        String own = "$fn_" + name;
        return exists(own) ? own : name;
    }

    /** The names that a user can call, sorted. Operators are not among them. */
    public static List<String> names(Category category) {
        Stream<String> described = BY_NAME.get().keySet().stream()
                .filter(name -> Character.isLetter(name.charAt(0))
                        && descriptors(name).get(0).category() == category);
        return Stream.concat(described, category == Category.OTHER ? HIGHER_ORDER.keySet().stream() : Stream.of())
                .sorted()
                .toList();
    }

    /** Resolves a call for the types of its arguments. */
    public static Expression call(String name, List<Expression> arguments, Instant statementStart) {
        return overloads(name, false).call(arguments, new Invocation.Context(statementStart, Functions::call));
    }

    /** Whether it gives rows, in FROM and in a select list. Some such functions have another meaning elsewhere. */
    public static boolean returnsSet(String name) {
        return descriptors(name).stream().anyMatch(function -> function.has(RETURNS_SET));
    }

    /** Resolves a set-returning call, as an array of its rows. */
    public static Expression callSet(String name, List<Expression> arguments, Instant statementStart) {
        return overloads(name, true).call(arguments, new Invocation.Context(statementStart, Functions::call));
    }

    /** The {@link ScalarFunction#columns()} of a set-returning function. */
    public static List<String> setColumns(String name) {
        return overloads(name, true).candidates().get(0).columns();
    }

    /** Whether its arguments are an array and a lambda. */
    public static boolean takesLambda(String name) {
        return HIGHER_ORDER.containsKey(name);
    }

    public static Expression applyLambda(String name, Lambda lambda, Expression body) {
        return requireNonNull(HIGHER_ORDER.get(name)).apply(lambda, body);
    }

    /** The type that a {@code ?} takes, where each unset one is a bare NULL; the type NULL if nothing suggests one. */
    public static DataType parameterType(String name, List<Expression> arguments, int position) {
        return new Overloads(name, descriptors(name)).parameterType(arguments, position);
    }

    /** Puts named arguments in their places, with defaults for those that are skipped. */
    public static List<Expression> positional(String name, List<Expression> leading, Map<String, Expression> named) {
        return named.isEmpty() ? leading : overloads(name, returnsSet(name)).positional(leading, named);
    }

    private static Overloads overloads(String name, boolean returnsSet) {
        if (takesLambda(name)) {
            throw new QueryException(SqlState.TYPE_MISMATCH, name + " takes an array and a lambda, such as x -> x + 1");
        }
        if (!exists(name)) {
            throw new QueryException(SqlState.UNKNOWN_FUNCTION, "There is no function " + name);
        }
        List<ScalarFunction> candidates = descriptors(name).stream()
                .filter(function -> function.has(RETURNS_SET) == returnsSet)
                .toList();
        if (candidates.isEmpty()) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    name
                            + (returnsSet
                                    ? " does not give rows"
                                    : " gives rows, so it can stand only in FROM and in the select list"));
        }
        return new Overloads(name, candidates);
    }
}
