package org.legacyfmt.sql;

import java.util.List;
import java.util.function.Function;

/** The rule by which names match: in any letter case, but the exact spelling wins. */
public final class Names {
    private Names() {}

    public static <T> List<T> matching(List<T> items, Function<T, String> nameOf, String name) {
        List<T> exact =
                items.stream().filter(item -> nameOf.apply(item).equals(name)).toList();
        return exact.isEmpty()
                ? items.stream()
                        .filter(item -> nameOf.apply(item).equalsIgnoreCase(name))
                        .toList()
                : exact;
    }
}
