package org.legacyfmt.q;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.q.layout.TableShare;

/** A flat, keyed or splayed table, or a saved variable. */
final class RootTable extends QTable {
    private final TableType type;
    private final Piece piece;

    RootTable(
            String name,
            Path path,
            boolean variable,
            Snapshot snapshot,
            Function<String, Optional<QTable>> linkTargets) {
        super(name, snapshot, linkTargets);
        TableShare share = new TableShare(path, null, null, true);
        this.type = variable ? TableType.VARIABLE : TableType.TABLE;
        this.piece = new Piece(share, null, () -> share.open(snapshot.context()));
    }

    @Override
    public TableType type() {
        return type;
    }

    @Override
    List<TableShare> shares() {
        return List.of(piece.share());
    }

    @Override
    List<QColumn> virtualColumns() {
        return List.of(ROW_NUMBER);
    }

    @Override
    String storage() {
        Path path = piece.share().path();
        String form = type == TableType.VARIABLE
                ? "saved variable"
                : Files.isDirectory(path) ? "splayed table" : "flat table";
        return FilePaths.name(path).equals(name()) ? form : form + ", stored as " + FilePaths.name(path);
    }

    @Override
    List<Piece> pieces(ScanRequest request) {
        return List.of(piece);
    }

    @Override
    String describe(ScanRequest request) {
        return storage();
    }

    @Override
    boolean isPartitioned() {
        return false;
    }
}
