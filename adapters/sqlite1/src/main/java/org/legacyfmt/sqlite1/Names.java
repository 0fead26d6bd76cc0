package org.legacyfmt.sqlite1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.legacyfmt.core.io.FilePaths;

/** Makes names that SQL can use. */
final class Names {
    private Names() {}

    /** A file's or folder's name without its extension, unless nothing else would be left. */
    static String ofPath(Path path) {
        return FilePaths.stem(FilePaths.name(path.normalize()));
    }

    /**
     * The engine accepts empty and repeated names. An empty one becomes the noun and its position ({@code column_3})
     * and a repeated one is numbered ({@code a_2}), never taking a name that is in use in any letter case.
     */
    static List<String> distinct(List<String> names, String noun) {
        Set<String> taken = names.stream().map(Names::fold).collect(Collectors.toCollection(HashSet::new));
        Set<String> seen = new HashSet<>();
        Map<String, Integer> lastNumbers = new HashMap<>();
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            if (!name.isEmpty() && seen.add(name)) {
                distinct.add(name);
                continue;
            }
            String base = name.isEmpty() ? noun + "_" + (distinct.size() + 1) : name;
            String candidate = base;
            while (!taken.add(fold(candidate))) {
                candidate = base + "_" + lastNumbers.compute(base, (key, last) -> last == null ? 2 : last + 1);
            }
            distinct.add(candidate);
        }
        return distinct;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
