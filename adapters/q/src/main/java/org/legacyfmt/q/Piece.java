package org.legacyfmt.q;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.storage.StoredTable;

/** Where some of a table's rows are: its file, its folder, or one partition. It is opened once, at first use. */
final class Piece {
    private final Path path;
    private final @Nullable Object partitionValue;
    private final Supplier<Optional<StoredTable>> table;

    Piece(Path path, @Nullable Object partitionValue, Supplier<Optional<StoredTable>> opener) {
        this.path = path;
        this.partitionValue = partitionValue;
        this.table = Suppliers.memoize(opener::get);
    }

    String name() {
        return FilePaths.name(path);
    }

    @Nullable
    Object partitionValue() {
        return partitionValue;
    }

    /** Nothing if the partition does not have the table. */
    Optional<StoredTable> table() {
        return table.get();
    }
}
