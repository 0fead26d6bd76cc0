package org.legacyfmt.function.registry;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;

/**
 * The parameters of one overload, written as in the manual: {@code text, integer[, integer]}. Those after the first
 * bracket may be left out, and one that ends in {@code ...} may be repeated. A name before the type allows a named
 * argument, and a number after it is its default: {@code days integer = 0}.
 */
public record FunctionSignature(String text, List<Parameter> parameters, int required, boolean repeats) {
    private static final Pattern PARAMETER =
            Pattern.compile("(?:(?<name>\\w+) )?(?<type>\\w+)(?: = (?<default>\\d+))?");

    /** One place in a signature. The name is empty if it has none. */
    public record Parameter(
            String name, ParameterType type, @Nullable Constant byDefault) {}

    static FunctionSignature parse(String text) {
        List<Parameter> parameters = new ArrayList<>();
        int required = 0;
        for (Matcher next = PARAMETER.matcher(text); next.find(); ) {
            String byDefault = next.group("default");
            parameters.add(new Parameter(
                    Strings.nullToEmpty(next.group("name")),
                    ParameterType.named(next.group("type")),
                    byDefault == null ? null : Constant.of(Long.parseLong(byDefault))));
            required += text.lastIndexOf('[', next.start()) < 0 ? 1 : 0;
        }
        return new FunctionSignature(text, List.copyOf(parameters), required, text.contains("..."));
    }

    /** The arguments in the types that the function sees, if they fit. */
    public Optional<List<Expression>> bind(List<Expression> arguments, boolean readsText) {
        if (arguments.size() < required || (arguments.size() > parameters.size() && !repeats)) {
            return Optional.empty();
        }
        List<Expression> bound = new ArrayList<>();
        for (Expression given : arguments) {
            ParameterType type = typeAt(bound.size());
            Expression argument = readsText ? type.read(given, arguments) : given;
            if (!type.accepts(argument)) {
                return Optional.empty();
            }
            bound.add(type.convert(argument));
        }
        return Optional.of(List.copyOf(bound));
    }

    public boolean fits(List<Expression> arguments, boolean readsText) {
        try {
            return bind(arguments, readsText).isPresent();
        } catch (QueryException e) {
            return false;
        }
    }

    /** The type for an untyped argument. One of any type is taken to be like its neighbours, or an array's elements. */
    public DataType expectedType(List<Expression> arguments, int position) {
        if (typeAt(position) != ParameterType.ANY) {
            return typeAt(position).widest();
        }
        for (int i = 0; i < arguments.size(); i++) {
            DataType other = arguments.get(i).type();
            if (other.kind() != Kind.NULL && (typeAt(i) == ParameterType.ANY || typeAt(i) == ParameterType.ARRAY)) {
                return typeAt(i) == ParameterType.ARRAY && other.kind() == Kind.ARRAY ? other.element() : other;
            }
        }
        return DataType.NULL;
    }

    /** All arguments by position, if the names fit. */
    public Optional<List<Expression>> arrange(List<Expression> leading, Map<String, Expression> named) {
        List<Expression> arguments = new ArrayList<>(leading);
        int placed = 0;
        while (placed < named.size() && arguments.size() < parameters.size()) {
            Parameter next = parameters.get(arguments.size());
            Expression value = named.getOrDefault(next.name(), next.byDefault());
            if (value == null) {
                return Optional.empty();
            }
            arguments.add(value);
            placed += named.containsKey(next.name()) ? 1 : 0;
        }
        return placed == named.size() ? Optional.of(arguments) : Optional.empty();
    }

    private ParameterType typeAt(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1)).type();
    }
}
