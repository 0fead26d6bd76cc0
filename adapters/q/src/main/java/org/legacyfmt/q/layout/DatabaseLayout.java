package org.legacyfmt.q.layout;

import com.google.common.collect.ImmutableSortedMap;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.storage.ReadContext;

/**
 * What a database holds at one moment.
 *
 * @param rootTables the file of each flat table and the folder of each splayed one
 * @param variables the file of each saved value that is no table
 * @param segments the folders that {@code par.txt} names
 * @param unread finds the data that none of the others covers, which takes a look into every folder
 */
public record DatabaseLayout(
        SortedMap<String, Path> rootTables,
        SortedMap<String, Path> variables,
        StatementPartitions partitions,
        List<Path> segments,
        List<String> warnings,
        Supplier<List<Unread>> unread) {
    /** A table or a variable that was opened by its own path. */
    public static DatabaseLayout ofSingle(Path path, boolean variable, ReadContext context) {
        SortedMap<String, Path> one = ImmutableSortedMap.of(FilePaths.name(path), path);
        SortedMap<String, Path> none = ImmutableSortedMap.of();
        return new DatabaseLayout(
                variable ? none : one,
                variable ? one : none,
                StatementPartitions.NONE,
                List.of(),
                List.of(),
                () -> UnreadFinder.inTable(path, context));
    }
}
