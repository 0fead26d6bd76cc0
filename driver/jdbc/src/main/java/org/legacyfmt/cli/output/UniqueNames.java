package org.legacyfmt.cli.output;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Numbers the repeats in a list of names: {@code a}, {@code a_2}. */
final class UniqueNames {
    private UniqueNames() {}

    /** Names are the same if their keys are. A number never makes a name that is already in the list. */
    static List<String> of(List<String> names, UnaryOperator<String> key) {
        Set<String> taken = names.stream().map(key).collect(Collectors.toCollection(HashSet::new));
        Set<String> seen = new HashSet<>();
        List<String> unique = new ArrayList<>();
        for (String name : names) {
            String free = name;
            if (!seen.add(key.apply(name))) {
                for (int number = 2; !taken.add(key.apply(free)); number++) {
                    free = name + "_" + number;
                }
            }
            unique.add(free);
        }
        return unique;
    }
}
