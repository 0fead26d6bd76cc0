package org.legacyfmt.function.scalar;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.expression.Expression;

/**
 * The parameters of one form of a function, written as in the manual: {@code text, integer[, integer]}. Those after
 * the first bracket may be left out, and one that ends in {@code ...} may be repeated.
 */
record Signature(String text, List<Parameter> parameters, int required, boolean repeats) {
    private static final Splitter WORDS =
            Splitter.on(CharMatcher.anyOf("[], .")).omitEmptyStrings();

    static Signature parse(String text) {
        List<Parameter> parameters =
                WORDS.splitToStream(text).map(Parameter::named).toList();
        int required = text.contains("[")
                ? WORDS.splitToList(text.substring(0, text.indexOf('['))).size()
                : parameters.size();
        return new Signature(text, parameters, required, text.contains("..."));
    }

    /** The arguments in the types that the function sees, if they fit. */
    Optional<List<Expression>> bind(List<Expression> arguments, boolean readsText) {
        if (arguments.size() < required || (arguments.size() > parameters.size() && !repeats)) {
            return Optional.empty();
        }
        List<Expression> bound = new ArrayList<>();
        for (Expression given : arguments) {
            Parameter parameter = parameters.get(Math.min(bound.size(), parameters.size() - 1));
            Expression argument = readsText ? parameter.read(given) : given;
            if (!parameter.accepts(argument)) {
                return Optional.empty();
            }
            bound.add(parameter.convert(argument));
        }
        return Optional.of(List.copyOf(bound));
    }
}
