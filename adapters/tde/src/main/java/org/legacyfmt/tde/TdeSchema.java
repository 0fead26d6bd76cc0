package org.legacyfmt.tde;

import java.util.List;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.tde.storage.TdeFile;

/** The user's schemas and tables in one state of a {@code .tde} file. */
final class TdeSchema extends FormatSchema {
    private final TdeFile file;
    private final List<TdeTable> tables;

    TdeSchema(TdeFile file) {
        this.file = file;
        this.tables = file.relations().stream().map(TdeTable::new).toList();
    }

    boolean isCurrent() {
        return file.isCurrent();
    }

    @Override
    public String description() {
        return "Tableau Data Engine";
    }

    @Override
    public List<TdeTable> formatTables() {
        return tables;
    }

    @Override
    public List<String> schemaNames() {
        return file.schemas().isEmpty() ? List.of(MAIN) : file.schemas();
    }

    /** The file is open only during each read, so there is nothing to release. */
    @Override
    public void close() {}
}
