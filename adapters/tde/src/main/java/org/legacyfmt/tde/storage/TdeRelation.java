package org.legacyfmt.tde.storage;

import com.google.common.base.Suppliers;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.tde.storage.SystemTables.CatalogEntry;

/** A user's table. Its columns and its streams are each parsed when they are first asked for. Thread-safe. */
public final class TdeRelation {
    /** Calculated fields that were stored later have no ordinal, and a copied column shares its original's. */
    private static final Comparator<ColumnDescriptor> COLUMN_ORDER = Comparator.comparingLong(
                    (ColumnDescriptor column) -> column.properties().has("ordinal")
                            ? column.properties().number("ordinal")
                            : Long.MAX_VALUE)
            .thenComparing(column -> column.column().name(), ValueOrder::compare);

    private final String schema;
    private final String name;
    private final Supplier<List<ColumnDescriptor>> columns;
    private final Supplier<TableStreams> streams;

    TdeRelation(TdeFile file, CatalogEntry schema, CatalogEntry table, List<CatalogEntry> columnEntries) {
        Place place = file.place().in("table " + schema.name() + "." + table.name());
        this.schema = schema.name();
        this.name = table.name();
        this.columns = Suppliers.memoize(() -> describe(columnEntries, file.isCollated(), place));
        this.streams = Suppliers.memoize(() -> file.openStreams(
                new PropertyMap(schema.properties(), place).text("data-file"),
                new PropertyMap(table.properties(), place).text("data-file"),
                columns.get()));
    }

    public String schema() {
        return schema;
    }

    public String name() {
        return name;
    }

    public TableDefinition definition() {
        return TableDefinition.of(
                columns.get().stream().map(ColumnDescriptor::column).toList());
    }

    public StoredStatistics statistics(int column) {
        return new StoredStatistics(columns.get().get(column));
    }

    public TableStreams streams() {
        return streams.get();
    }

    private static List<ColumnDescriptor> describe(List<CatalogEntry> entries, boolean collated, Place place) {
        if (entries.isEmpty()) {
            throw place.damaged("it has no columns");
        }
        TdeFile.checkNames(entries, "column", place);
        return entries.stream()
                .map(entry -> ColumnDescriptor.parse(
                        entry.name(),
                        new PropertyMap(entry.properties(), place.in("column " + entry.name())),
                        collated))
                .sorted(COLUMN_ORDER)
                .toList();
    }
}
