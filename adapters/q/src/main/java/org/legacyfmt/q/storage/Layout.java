package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.legacyfmt.core.io.FilePaths;

/**
 * The tables of a database at one moment.
 *
 * @param rootTables the file of each flat table and the folder of each splayed one
 */
public record Layout(SortedMap<String, Path> rootTables, Partitions partitions, List<String> warnings) {
    public static Layout ofTable(Path table) {
        return new Layout(new TreeMap<>(Map.of(FilePaths.name(table), table)), Partitions.NONE, List.of());
    }
}
