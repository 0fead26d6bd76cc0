package org.legacyfmt.hyper;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.hyper.storage.HyperFile;

/** The schemas and tables of a Hyper file at one commit. */
final class HyperSchema extends FormatSchema {
    private final HyperFile file;
    private final List<HyperTable> tables;
    private final List<String> schemaNames;

    HyperSchema(HyperFile file) {
        this.file = file;
        this.tables = file.relations().stream().map(HyperTable::new).toList();
        // Every file has a schema "public", which in Tableau's extracts is empty and would make a poor current one.
        Set<String> names = new LinkedHashSet<>();
        file.schemas().stream()
                .filter(schema ->
                        tables.stream().anyMatch(table -> table.schemaName().equals(schema)))
                .findFirst()
                .ifPresent(names::add);
        names.addAll(file.schemas());
        this.schemaNames = names.isEmpty() ? List.of("public") : List.copyOf(names);
    }

    boolean isCurrent() {
        return file.isCurrent();
    }

    @Override
    public String description() {
        return "Tableau Hyper, format " + file.format();
    }

    @Override
    public List<HyperTable> formatTables() {
        return tables;
    }

    @Override
    public List<String> schemaNames() {
        return schemaNames;
    }

    @Override
    public List<String> warnings() {
        return file.warnings();
    }

    /** The file is open only during each read, so there is nothing to release. */
    @Override
    public void close() {}
}
