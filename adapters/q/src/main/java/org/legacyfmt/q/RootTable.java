package org.legacyfmt.q;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.q.storage.FlatTable;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.SplayedTable;
import org.legacyfmt.q.storage.StoredTable;
import org.legacyfmt.q.storage.VectorAttribute;

/** A flat, keyed or splayed table. */
final class RootTable extends QTable {
    private final Path path;
    private final Piece piece;

    RootTable(String name, Path path, Snapshot snapshot) {
        super(name, snapshot);
        this.path = path;
        this.piece = new Piece(path, null, () -> Optional.of(open(path, snapshot.context())));
    }

    @Override
    public long estimatedRows() {
        return surveyed().typicalRows();
    }

    @Override
    ColumnSurvey.Result survey() {
        return ColumnSurvey.of(List.of(piece), path, snapshot());
    }

    @Override
    String storage() {
        return Files.isDirectory(path) ? "splayed table" : "flat table";
    }

    @Override
    List<Piece> pieces(ScanRequest request) {
        return List.of(piece);
    }

    @Override
    String describe(int pieces) {
        return storage();
    }

    @Override
    boolean isNeverNull(QColumn column) {
        return !column.type().isNullable();
    }

    @Override
    boolean isUnique(QColumn column) {
        return column.attribute() == VectorAttribute.UNIQUE;
    }

    private static StoredTable open(Path path, ReadContext context) {
        return Files.isDirectory(path) ? SplayedTable.open(path, context) : FlatTable.open(path, context);
    }
}
