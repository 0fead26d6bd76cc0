package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.Arrays;
import org.legacyfmt.function.Functions;
import java.util.List;
import java.util.Set;
/** The functions that a statement can call, by their names in lower case. */
public record Vocabulary(Set<String> aggregates, Set<String> windowFunctions) {
    List<String> allNames() {
        List<String> names = new ArrayList<>(aggregates);
        names.addAll(windowFunctions);
        Arrays.stream(Functions.Category.values()).map(Functions::names).forEach(names::addAll);
        return names;
    }
}
