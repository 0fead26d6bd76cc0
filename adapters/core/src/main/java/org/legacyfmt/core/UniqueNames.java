package org.legacyfmt.core;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Numbers the repeats in a list of names: {@code a}, {@code a_2}. A number never makes a name that is in the list. */
public final class UniqueNames {
    private UniqueNames() {}

    /** Names are the same if their keys are. */
    public static List<String> of(List<String> names, UnaryOperator<String> key) {
        return number(names, key, key);
    }

    /** Keeps names that differ only in letter case, as SQL can tell those apart, but makes no more of them. */
    public static List<String> forSql(List<String> names) {
        return number(names, UnaryOperator.identity(), UniqueNames::fold);
    }

    /** Numbers names that differ only in letter case too. */
    public static List<String> ignoringCase(List<String> names) {
        return of(names, UniqueNames::fold);
    }

    private static List<String> number(
            List<String> names, UnaryOperator<String> repeatKey, UnaryOperator<String> takenKey) {
        Set<String> taken = names.stream().map(takenKey).collect(Collectors.toCollection(HashSet::new));
        Set<String> seen = new HashSet<>();
        Map<String, Integer> lastNumbers = new HashMap<>();
        List<String> unique = new ArrayList<>();
        for (String name : names) {
            String free = name;
            if (!seen.add(repeatKey.apply(name))) {
                while (!taken.add(takenKey.apply(free))) {
                    free = name + "_" + lastNumbers.merge(takenKey.apply(name), 2, (last, first) -> last + 1);
                }
            }
            unique.add(free);
        }
        return unique;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
