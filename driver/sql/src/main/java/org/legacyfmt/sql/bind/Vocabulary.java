package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.function.scalar.ScalarFunction;

/** The functions that a statement can call, by their names in lower case. */
public record Vocabulary(Set<String> aggregates, Set<String> windowFunctions, Set<String> sessionFunctions) {
    boolean isScalar(String name) {
        return Functions.exists(name) || sessionFunctions.contains(name);
    }

    List<String> allNames() {
        List<String> names = new ArrayList<>(aggregates);
        names.addAll(windowFunctions);
        names.addAll(sessionFunctions);
        Arrays.stream(ScalarFunction.Category.values()).map(Functions::names).forEach(names::addAll);
        return names;
    }
}
