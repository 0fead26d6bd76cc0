package org.legacyfmt.q;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.layout.Partition;
import org.legacyfmt.q.layout.TableShare;
import org.legacyfmt.q.storage.StoredTable;

/** A share of a table within one statement. It is opened once, at first use. */
final class Piece {
    private final TableShare share;
    private final @Nullable Partition partition;
    private final Supplier<StoredTable> table;

    Piece(TableShare share, @Nullable Partition partition, Supplier<StoredTable> opener) {
        this.share = share;
        this.partition = partition;
        this.table = Suppliers.memoize(opener::get);
    }

    /** The names of its levels, such as {@code 2024.01.02/9}, or else that of its table. */
    String name() {
        return Joiner.on('/')
                .skipNulls()
                .join(
                        FilePaths.name(partition == null ? share.path() : partition.folder()),
                        share.number(),
                        share.symbol());
    }

    TableShare share() {
        return share;
    }

    StoredTable table() {
        return table.get();
    }

    /** The value that a column takes from the piece's path. */
    @Nullable
    Object value(QColumn.Origin origin) {
        return switch (origin) {
            case PARTITION -> requireNonNull(partition).value();
            case NUMBER -> share.number();
            case SYMBOL -> share.symbol();
            case SEGMENT -> String.valueOf(requireNonNull(partition).folder().getParent());
            case STORED, ROW_NUMBER -> throw new IllegalArgumentException(origin + " differs from row to row");
        };
    }
}
