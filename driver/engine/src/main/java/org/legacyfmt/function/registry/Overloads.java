package org.legacyfmt.function.registry;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Collate;

/** Overload resolution: finds which of a name's descriptors a call means. */
public record Overloads(String name, List<ScalarFunction> candidates) {
    /** If no overload fits, the error shows them all. */
    public Expression call(List<Expression> given, Invocation.Context context) {
        List<Expression> arguments = Collate.spread(given);
        QueryException unreadable = null;
        // A text constant is read as another type only if no overload takes it as text.
        for (boolean readsText : List.of(false, true)) {
            for (ScalarFunction function : candidates) {
                Optional<List<Expression>> bound = Optional.empty();
                try {
                    bound = function.signature().bind(arguments, readsText);
                } catch (QueryException e) {
                    unreadable = unreadable == null ? e : unreadable;
                }
                if (bound.isPresent()) {
                    return function.implementation()
                            .apply(new Invocation(function.names().get(0), bound.get(), function.traits(), context));
                }
            }
        }
        if (candidates.get(0).category() == ScalarFunction.Category.STRING
                && arguments.stream().anyMatch(Overloads::isShownAsText)) {
            return call(
                    arguments.stream()
                            .map(argument -> isShownAsText(argument) ? shown(argument) : argument)
                            .toList(),
                    context);
        }
        String types =
                arguments.stream().map(argument -> argument.type().toString()).collect(joining(", "));
        String reason = unreadable == null ? "" : " (" + unreadable.getMessage() + ")";
        throw new QueryException(
                SqlState.TYPE_MISMATCH,
                "Cannot call " + name + "(" + types + ")" + reason + "; it takes " + this,
                unreadable);
    }

    public DataType parameterType(List<Expression> arguments, int position) {
        for (boolean readsText : List.of(false, true)) {
            for (ScalarFunction function : candidates) {
                if (function.signature().fits(arguments, readsText)) {
                    return function.signature().expectedType(arguments, position);
                }
            }
        }
        return DataType.NULL;
    }

    public List<Expression> positional(List<Expression> leading, Map<String, Expression> named) {
        return candidates.stream()
                .flatMap(function -> function.signature().arrange(leading, named).stream())
                .findFirst()
                .orElseThrow(() -> new QueryException(
                        SqlState.UNKNOWN_FUNCTION, "The named arguments " + named.keySet() + " do not fit " + this));
    }

    @Override
    public String toString() {
        return candidates.stream()
                .map(function -> name + "(" + function.signature().text() + ")")
                .distinct()
                .collect(joining(" or "));
    }

    /** JDBC can report these types as VARCHAR, so tools apply LIKE and the other text functions to them. */
    private static boolean isShownAsText(Expression argument) {
        Kind kind = argument.type().kind();
        return kind == Kind.UUID || kind == Kind.DURATION || kind == Kind.INTERVAL || kind == Kind.TIMESTAMP_TZ;
    }

    /** The text that {@code getString} gives, which is what a tool's pattern was written for. */
    private static Expression shown(Expression value) {
        return Calls.strict(
                "SHOWN", DataType.VARCHAR, List.of(value), values -> ValueText.format(value.type(), values[0]));
    }
}
