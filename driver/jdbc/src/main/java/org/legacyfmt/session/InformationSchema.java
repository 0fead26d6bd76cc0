package org.legacyfmt.session;

import static com.google.common.base.Strings.emptyToNull;
import static org.legacyfmt.session.Layout.row;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.MetadataView;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.sql.NamedTable;

/** The views that describe a connection's databases. Every catalog has them, and they cover every catalog. */
final class InformationSchema {
    static final String NAME = "information_schema";

    /** A view of tables starts with these columns, so that filters on them spare the other tables. */
    private static final Layout TABLE_NAME = Layout.EMPTY.text("table_catalog", "table_schema", "table_name");

    private static final Layout SCHEMATA = Layout.EMPTY.text("catalog_name", "schema_name", "format", "path");
    private static final Layout TABLES = TABLE_NAME.text("table_type", "remarks");
    private static final Layout COLUMNS = TABLE_NAME
            .text("column_name")
            .integer("ordinal_position")
            .text("column_default", "is_nullable", "data_type")
            .integer("character_maximum_length", "numeric_precision", "numeric_scale", "datetime_precision")
            .text("collation_name", "native_type", "remarks");
    private static final Layout STORAGE = TABLE_NAME
            .text("part_name")
            .integer("ordinal_position")
            .bigint("row_count", "stored_bytes")
            .text("fault");
    private static final Layout UNREAD =
            Layout.EMPTY.text("path", "part_name").bigint("stored_bytes").text("reason", "advice");

    private final Snapshots snapshots;
    private final Cancellation cancellation;

    InformationSchema(Snapshots snapshots, Cancellation cancellation) {
        this.snapshots = snapshots;
        this.cancellation = cancellation;
    }

    List<FormatTable> views() {
        List<FormatTable> views = new ArrayList<>(List.of(
                new InformationSchemaTable(
                        "columns", "The columns of every table", COLUMNS, scan -> perTable(scan, this::columns)),
                new InformationSchemaTable("schemata", "The schemas of every catalog", SCHEMATA, this::schemata),
                new InformationSchemaTable(
                        "storage", "Partitions, blocks and files", STORAGE, scan -> perTable(scan, this::storage)),
                new InformationSchemaTable(
                        "tables", "The tables of every catalog", TABLES, scan -> perTable(scan, this::tables)),
                new InformationSchemaTable("unread", "The data that no table shows", UNREAD, scan -> unread())));
        FormatSchemaFactory.installed().forEach(format -> format.views().forEach(view -> views.add(declared(view))));
        views.sort(Comparator.comparing(FormatTable::name));
        return views;
    }

    /** A view that a format declares, with the catalog's name put before each row. */
    private InformationSchemaTable declared(MetadataView view) {
        Layout layout = Layout.EMPTY.text("catalog_name");
        for (Column column : view.columns()) {
            layout = layout.with(column.type(), column.name());
        }
        return new InformationSchemaTable(view.name(), view.remarks(), layout, scan -> {
            Map<Database, String> names = new HashMap<>();
            snapshots.catalogs().forEach(catalog -> names.put(catalog.database(), catalog.name()));
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (Container container : snapshots.containers()) {
                cancellation.check();
                try {
                    for (MetadataView.Row described : container.rows(view)) {
                        List<@Nullable Object> row = new ArrayList<>(described.values());
                        row.add(0, names.get(described.database()));
                        rows.add(row);
                    }
                } catch (FormatException e) {
                    snapshots.warn(e);
                }
            }
            return rows;
        });
    }

    /** A database that does not open is unread too, since it has no table that could show the fault. */
    private List<List<@Nullable Object>> unread() {
        List<Unread> unread = new ArrayList<>(snapshots.unread());
        for (Catalog catalog : snapshots.catalogs()) {
            snapshots.failure(catalog).ifPresent(failure -> unread.add(snapshots.asUnread(catalog, failure)));
        }
        return unread.stream()
                .map(each -> row(
                        each.path().toString(), emptyToNull(each.within()), each.bytes(), each.reason(), each.advice()))
                .toList();
    }

    private List<List<@Nullable Object>> schemata(ScanRequest request) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Catalog catalog : catalogs(request)) {
            String format = snapshots.of(catalog).description();
            for (String schema : snapshots.schemas(catalog)) {
                rows.add(row(
                        catalog.name(),
                        schema,
                        format,
                        catalog.database().path().toString()));
            }
        }
        return rows;
    }

    private List<List<@Nullable Object>> tables(FormatTable table) {
        return List.of(row(TableFacts.type(table), TableFacts.remarks(table)));
    }

    private List<List<@Nullable Object>> columns(FormatTable table) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try {
            for (Column column : table.definition().visibleColumns()) {
                DataType type = column.type();
                Kind kind = type.kind();
                rows.add(row(
                        column.name(),
                        rows.size() + 1,
                        column.defaultValue(),
                        column.nullable() ? "YES" : "NO",
                        type.toString(),
                        kind.isText() && type.precision() > 0 ? type.precision() : null,
                        kind == Kind.DECIMAL ? type.precision() : null,
                        kind.isExactNumber() ? type.scale() : null,
                        kind.isScaled() && kind != Kind.DECIMAL ? type.scale() : null,
                        type.collation(),
                        emptyToNull(column.nativeType()),
                        emptyToNull(column.remarks())));
            }
        } catch (FormatException e) {
            snapshots.warn(e);
        }
        return rows;
    }

    /** What cannot be read gets a row that says why, so that a total is never short without a trace. */
    private List<List<@Nullable Object>> storage(FormatTable table) {
        if (table instanceof InformationSchemaTable) {
            return List.of();
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try {
            for (Part part : table.planScan(ScanRequest.of(List.of())).parts()) {
                cancellation.check();
                rows.add(storage(part, rows.size() + 1));
            }
        } catch (FormatException e) {
            snapshots.warn(e);
            rows.add(row(null, null, null, null, e.getMessage()));
        }
        return rows;
    }

    private List<@Nullable Object> storage(Part part, int position) {
        try {
            return row(part.name(), position, part.rowCount(), part.storedBytes(), null);
        } catch (FormatException e) {
            snapshots.warn(e);
            return row(part.name(), position, null, null, e.getMessage());
        }
    }

    /** Describes each table that the filters allow, and puts its name before each row. */
    private List<List<@Nullable Object>> perTable(
            ScanRequest request, Function<FormatTable, List<List<@Nullable Object>>> describe) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Catalog catalog : catalogs(request)) {
            for (NamedTable named : snapshots.tables(catalog)) {
                cancellation.check();
                FormatTable table = named.table();
                if (request.filter(1).accepts(table.schemaName())
                        && request.filter(2).accepts(table.name())) {
                    for (List<@Nullable Object> details : describe.apply(table)) {
                        List<@Nullable Object> row = new ArrayList<>(named.qualifiedName());
                        row.addAll(details);
                        rows.add(row);
                    }
                }
            }
        }
        return rows;
    }

    private List<Catalog> catalogs(ScanRequest request) {
        return snapshots.readable(snapshots.catalogs().stream()
                .filter(catalog -> request.filter(0).accepts(catalog.name()))
                .toList());
    }
}
