package org.legacyfmt.core.calcite;

import com.google.common.base.Suppliers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaVersion;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.UniqueNames;

/** A schema of a Calcite model. It holds nothing open, and lists what the files hold when it is asked. */
final class ModelSchema extends AbstractSchema {
    private record Listing(Map<String, Table> tables, Map<String, Schema> schemas) {}

    private final Supplier<Listing> lister;

    private ModelSchema(Supplier<Listing> lister) {
        this.lister = lister;
    }

    /** One database is the schema itself. Several are its sub-schemas, and a root beside its logs is both. */
    static Schema of(List<ModelDatabase> databases) {
        if (databases.size() == 1) {
            return of(databases.get(0));
        }
        Map<String, Schema> schemas = new LinkedHashMap<>();
        List<String> names = UniqueNames.forSql(
                databases.stream().map(each -> each.database().name()).toList());
        for (int i = 0; i < names.size(); i++) {
            schemas.put(names.get(i), of(databases.get(i)));
        }
        boolean onlyFirstCounts =
                databases.stream().skip(1).allMatch(other -> other.database().isAuxiliary());
        Supplier<Listing> first = of(databases.get(0)).lister;
        return new ModelSchema(() -> new Listing(onlyFirstCounts ? first.get().tables() : Map.of(), schemas));
    }

    /** The tables of the current schema, and as sub-schemas all schemas, where the format has any. */
    private static ModelSchema of(ModelDatabase database) {
        return new ModelSchema(() -> {
            try (FormatSchema snapshot = database.snapshot(Cancellation.NEVER)) {
                List<String> names = snapshot.schemaNames();
                Map<String, Schema> schemas = new LinkedHashMap<>();
                if (!names.equals(List.of(FormatSchema.MAIN))) {
                    names.forEach(name -> schemas.put(name, of(database, name)));
                }
                return new Listing(tables(database, snapshot, names.get(0)), schemas);
            }
        });
    }

    private static Schema of(ModelDatabase database, String schemaName) {
        return new ModelSchema(() -> {
            try (FormatSchema snapshot = database.snapshot(Cancellation.NEVER)) {
                return new Listing(tables(database, snapshot, schemaName), Map.of());
            }
        });
    }

    private static Map<String, Table> tables(ModelDatabase database, FormatSchema snapshot, String schemaName) {
        Map<String, Table> tables = new LinkedHashMap<>();
        snapshot.formatTables().stream()
                .filter(table -> table.schemaName().equals(schemaName))
                .forEach(table -> tables.put(table.name(), new ModelTable(database, table)));
        return tables;
    }

    /** Calcite takes one for each statement, which then sees one list of tables throughout. */
    @Override
    public Schema snapshot(SchemaVersion version) {
        return new ModelSchema(Suppliers.memoize(lister::get));
    }

    @Override
    protected Map<String, Table> getTableMap() {
        return lister.get().tables();
    }

    @Override
    protected Map<String, Schema> getSubSchemaMap() {
        return lister.get().schemas();
    }
}
