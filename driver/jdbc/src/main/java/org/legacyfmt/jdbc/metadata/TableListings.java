package org.legacyfmt.jdbc.metadata;

import static com.google.common.base.Strings.emptyToNull;

import com.google.common.primitives.Ints;
import java.sql.DatabaseMetaData;
import java.sql.PseudoColumnUsage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.jdbc.metadata.TableSearch.Defined;
import org.legacyfmt.jdbc.type.JdbcType;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Presentation;
import org.legacyfmt.session.Rows;
import org.legacyfmt.session.Snapshots;
import org.legacyfmt.session.TableFacts;
import org.legacyfmt.sql.NamedTable;

/** The metadata results that list catalogs, schemas, tables and columns. */
final class TableListings {
    private static final int MAX_UTF8_BYTES = 4;

    private TableListings() {}

    static Rows catalogs(Snapshots snapshots) {
        Listing listing = new Listing(Layouts.CATALOGS);
        snapshots.catalogs().forEach(catalog -> listing.add(List.of(catalog.name())));
        return listing.orderedBy("TABLE_CAT");
    }

    static Rows schemas(Snapshots snapshots, TableSearch search) {
        Listing listing = new Listing(Layouts.SCHEMAS);
        for (Catalog catalog : search.catalogs(snapshots)) {
            for (String schema : search.schema().select(snapshots.schemas(catalog), name -> name)) {
                listing.add(List.of(schema, catalog.name()));
            }
        }
        return listing.orderedBy("TABLE_CATALOG", "TABLE_SCHEM");
    }

    static Rows tableTypes() {
        Listing listing = new Listing(Layouts.TABLE_TYPES);
        for (TableType type : TableType.values()) {
            listing.add(List.of(TableFacts.name(type)));
        }
        return listing.orderedBy("TABLE_TYPE");
    }

    static Rows tables(Snapshots snapshots, TableSearch search, String @Nullable [] types) {
        Listing listing = new Listing(Layouts.TABLES);
        for (NamedTable named : search.tables(snapshots)) {
            String type = TableFacts.type(named.table());
            if (types == null || Arrays.stream(types).anyMatch(type::equalsIgnoreCase)) {
                listing.add(named.qualifiedName())
                        .set("TABLE_TYPE", type)
                        .set("REMARKS", TableFacts.remarks(named.table()));
            }
        }
        return listing.orderedBy("TABLE_TYPE", "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME");
    }

    static Rows columns(Snapshots snapshots, TableSearch search, NamePattern columnName, Presentation presentation) {
        Listing listing = new Listing(Layouts.COLUMNS);
        for (Defined table : search.definitions(snapshots)) {
            List<Column> columns = table.definition().visibleColumns();
            List<Integer> positions = IntStream.range(0, columns.size()).boxed().toList();
            for (int position :
                    columnName.select(positions, at -> columns.get(at).name())) {
                Column column = columns.get(position);
                DataType type = presentation.apply(column.type());
                describe(listing.add(table.name()), column, type)
                        .set("TYPE_NAME", JdbcType.of(type).name())
                        .set(
                                "NULLABLE",
                                column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls)
                        .set("COLUMN_DEF", column.defaultValue())
                        .set("ORDINAL_POSITION", position + 1)
                        .set("IS_AUTOINCREMENT", "NO")
                        .set("IS_GENERATEDCOLUMN", "NO");
            }
        }
        return listing.orderedBy("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION");
    }

    static Rows pseudoColumns(
            Snapshots snapshots, TableSearch search, NamePattern columnName, Presentation presentation) {
        Listing listing = new Listing(Layouts.PSEUDO_COLUMNS);
        for (Defined table : search.definitions(snapshots)) {
            List<Column> hidden =
                    table.definition().columns().stream().filter(Column::hidden).toList();
            for (Column column : columnName.select(hidden, Column::name)) {
                describe(listing.add(table.name()), column, presentation.apply(column.type()))
                        .set("COLUMN_USAGE", PseudoColumnUsage.NO_USAGE_RESTRICTIONS.name());
            }
        }
        return listing.orderedBy("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "COLUMN_NAME");
    }

    static Rows tablePrivileges(Snapshots snapshots, TableSearch search) {
        Listing listing = new Listing(Layouts.TABLE_PRIVILEGES);
        search.tables(snapshots).forEach(named -> grantSelect(listing.add(named.qualifiedName())));
        return listing.orderedBy("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME");
    }

    static Rows columnPrivileges(Snapshots snapshots, TableSearch search, NamePattern columnName) {
        Listing listing = new Listing(Layouts.COLUMN_PRIVILEGES);
        for (Defined table : search.definitions(snapshots)) {
            for (Column column : columnName.select(table.definition().columns(), Column::name)) {
                grantSelect(listing.add(table.name()).set("COLUMN_NAME", column.name()));
            }
        }
        return listing.orderedBy("COLUMN_NAME");
    }

    /** Sets the name and type of a column, which several results share. */
    static Listing setType(Listing listing, String name, DataType shown) {
        JdbcType type = JdbcType.of(shown);
        Kind kind = shown.kind();
        return listing.set("COLUMN_NAME", name)
                .set("DATA_TYPE", type.code())
                .set("COLUMN_SIZE", type.precision())
                .set("DECIMAL_DIGITS", kind.isScaled() || kind.isInteger() ? type.scale() : null);
    }

    private static Listing describe(Listing listing, Column column, DataType shown) {
        return setType(listing, column.name(), shown)
                .set("NUM_PREC_RADIX", shown.kind().isNumber() ? 10 : null)
                .set("REMARKS", remarks(column))
                .set("CHAR_OCTET_LENGTH", octetLength(JdbcType.of(shown)))
                .set("IS_NULLABLE", column.nullable() ? "YES" : "NO");
    }

    private static void grantSelect(Listing listing) {
        listing.set("GRANTEE", "PUBLIC").set("PRIVILEGE", "SELECT").set("IS_GRANTABLE", "NO");
    }

    private static @Nullable String remarks(Column column) {
        String storedAs = column.nativeType().isEmpty() ? "" : "stored as " + column.nativeType();
        return emptyToNull(Stream.of(column.remarks(), storedAs)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("; ")));
    }

    private static @Nullable Integer octetLength(JdbcType type) {
        return type.javaClass() == String.class ? Ints.saturatedCast((long) MAX_UTF8_BYTES * type.precision()) : null;
    }
}
