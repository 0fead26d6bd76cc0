package org.legacyfmt.q.layout;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.q.storage.QFileNames;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.SplayedTable;
import org.legacyfmt.q.storage.StoredTable;

/**
 * The folder or flat file that holds some of a table's rows. A table in the root has one, a partitioned table has one in
 * each partition, and an intraday table has several there.
 *
 * @param number the middle level of {@code date/int/table}
 * @param symbol the last level of {@code date/table/symbol}
 * @param finished false for a folder with files but no {@code .d}, which q writes last
 */
public record TableShare(
        Path path, @Nullable Long number, @Nullable String symbol, boolean finished) {
    /** Fails with "changed" if it was a table when it was listed, and is none now. */
    public StoredTable open(ReadContext context) {
        if (finished || SplayedTable.isSplayed(path)) {
            return StoredTable.open(path, context);
        }
        // A link to a disk that is not mounted, or a folder that may not be read, gives its own error.
        QFileNames.list(path);
        throw FormatException.damaged(path, "it has column files, but no .d that names them");
    }

    /** Whether it is still a splayed table or a file. */
    public boolean isThere() {
        return SplayedTable.isSplayed(path) || Files.isRegularFile(path);
    }

    /** The partition that it lies in. For a table outside partitions, it is the root. */
    public Path partitionFolder() {
        Path folder = Objects.requireNonNullElse(tablePath().getParent(), path);
        return number == null ? folder : requireNonNull(folder.getParent());
    }

    /** The file or folder that is named after the table. */
    Path tablePath() {
        return symbol == null ? path : requireNonNull(path.getParent());
    }

    boolean isIntraday() {
        return number != null || symbol != null;
    }
}
