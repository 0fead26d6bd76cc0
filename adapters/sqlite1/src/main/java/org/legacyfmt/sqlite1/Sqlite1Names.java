package org.legacyfmt.sqlite1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.io.FilePaths;

/** Makes names that SQL can use. */
final class Sqlite1Names {
    private Sqlite1Names() {}

    /** A file's or folder's name without its extension, unless nothing else would be left. */
    static String ofPath(Path path) {
        return FilePaths.stem(FilePaths.name(path.normalize()));
    }

    /**
     * The engine accepts empty and repeated names. An empty one becomes the noun and its position ({@code column_3})
     * and a repeated one is numbered ({@code a_2}).
     */
    static List<String> distinct(List<String> names, String noun) {
        // Stored names come first, so that a made-up one gives way to them.
        List<String> wanted =
                new ArrayList<>(names.stream().filter(name -> !name.isEmpty()).toList());
        int stored = wanted.size();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty()) {
                wanted.add(noun + "_" + (i + 1));
            }
        }
        List<String> unique = UniqueNames.forSql(wanted);
        Iterator<String> kept = unique.iterator();
        Iterator<String> madeUp = unique.listIterator(stored);
        return names.stream()
                .map(name -> (name.isEmpty() ? madeUp : kept).next())
                .toList();
    }
}
