package org.legacyfmt.jdbc.metadata;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Snapshots;
import org.legacyfmt.sql.NamedTable;

/** The tables that a metadata call asks about. */
record TableSearch(NamePattern catalog, NamePattern schema, NamePattern table) {
    /** A table that can be read. */
    record Defined(List<String> name, TableDefinition definition) {}

    static TableSearch like(@Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern) {
        return new TableSearch(
                NamePattern.name(catalog), NamePattern.like(schemaPattern), NamePattern.like(tablePattern));
    }

    static TableSearch named(@Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return new TableSearch(NamePattern.name(catalog), NamePattern.name(schema), NamePattern.name(table));
    }

    List<Catalog> catalogs(Snapshots snapshots) {
        return snapshots.readable(catalog.select(snapshots.catalogs(), Catalog::name));
    }

    List<NamedTable> tables(Snapshots snapshots) {
        List<NamedTable> inSchemas = new ArrayList<>();
        for (Catalog found : catalogs(snapshots)) {
            inSchemas.addAll(schema.select(
                    snapshots.tables(found), named -> named.table().schemaName()));
        }
        return table.select(inSchemas, named -> named.table().name());
    }

    /** Leaves out each unreadable table, with a warning. */
    List<Defined> definitions(Snapshots snapshots) {
        List<Defined> defined = new ArrayList<>();
        for (NamedTable named : tables(snapshots)) {
            try {
                defined.add(new Defined(named.qualifiedName(), named.table().definition()));
            } catch (FormatException e) {
                snapshots.warn(e);
            }
        }
        return defined;
    }
}
