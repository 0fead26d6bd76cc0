package org.legacyfmt.jdbc.metadata;

import java.sql.DatabaseMetaData;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.TableDefinition.ForeignKey;
import org.legacyfmt.core.scan.TableDefinition.Index;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.jdbc.metadata.TableSearch.Defined;
import org.legacyfmt.jdbc.type.JdbcType;
import org.legacyfmt.session.Presentation;
import org.legacyfmt.session.Rows;
import org.legacyfmt.session.Snapshots;
import org.legacyfmt.sql.NamedTable;

/** The metadata results that list keys and indexes, as they are declared. No format enforces them. */
final class KeyListings {
    private KeyListings() {}

    static Rows primaryKeys(Snapshots snapshots, TableSearch search) {
        Listing listing = new Listing(Layouts.PRIMARY_KEYS);
        for (Defined table : search.definitions(snapshots)) {
            List<String> key = table.definition().primaryKey();
            for (int i = 0; i < key.size(); i++) {
                listing.add(table.name())
                        .set("COLUMN_NAME", key.get(i))
                        .set("KEY_SEQ", i + 1)
                        .set("PK_NAME", primaryKeyName(table));
            }
        }
        return listing.orderedBy("COLUMN_NAME");
    }

    static Rows rowIdentifiers(
            Snapshots snapshots, TableSearch search, boolean mayBeNullable, Presentation presentation) {
        Listing listing = new Listing(Layouts.ROW_IDENTIFIERS);
        for (Defined table : search.definitions(snapshots)) {
            List<Column> key = table.definition().columns().stream()
                    .filter(column -> table.definition().primaryKey().contains(column.name()))
                    .toList();
            if (mayBeNullable || key.stream().noneMatch(Column::nullable)) {
                for (Column column : key) {
                    DataType type = presentation.apply(column.type());
                    TableListings.setType(listing.add(List.of()), column.name(), type)
                            .set("TYPE_NAME", JdbcType.of(type).name())
                            .set("SCOPE", DatabaseMetaData.bestRowSession)
                            .set("PSEUDO_COLUMN", DatabaseMetaData.bestRowNotPseudo);
                }
            }
        }
        return listing.orderedBy("SCOPE");
    }

    static Rows indexes(Snapshots snapshots, TableSearch search, boolean onlyUnique) {
        Listing listing = new Listing(Layouts.INDEXES);
        for (Defined table : search.definitions(snapshots)) {
            for (Index index : table.definition().indexes()) {
                for (int i = 0; i < index.columns().size() && (index.unique() || !onlyUnique); i++) {
                    listing.add(table.name())
                            .set("NON_UNIQUE", !index.unique())
                            .set("INDEX_NAME", index.name())
                            .set("TYPE", DatabaseMetaData.tableIndexOther)
                            .set("ORDINAL_POSITION", i + 1)
                            .set("COLUMN_NAME", index.columns().get(i));
                }
            }
        }
        return listing.orderedBy("NON_UNIQUE", "TYPE", "INDEX_NAME", "ORDINAL_POSITION");
    }

    /** The references from some tables, in the order of the tables that they refer to. */
    static Rows importedKeys(Snapshots snapshots, TableSearch from) {
        Listing listing = new Listing(Layouts.FOREIGN_KEYS);
        for (Defined table : from.definitions(snapshots)) {
            table.definition().foreignKeys().forEach(key -> add(listing, snapshots, table, key));
        }
        return listing.orderedBy("PKTABLE_CAT", "PKTABLE_SCHEM", "PKTABLE_NAME", "KEY_SEQ");
    }

    /** The references from some tables to others, in the order of the tables that they come from. */
    static Rows references(Snapshots snapshots, TableSearch from, TableSearch to) {
        Set<List<String>> targets =
                to.tables(snapshots).stream().map(NamedTable::qualifiedName).collect(Collectors.toSet());
        Listing listing = new Listing(Layouts.FOREIGN_KEYS);
        for (Defined table : from.definitions(snapshots)) {
            table.definition().foreignKeys().stream()
                    .filter(key -> targets.contains(target(table, key)))
                    .forEach(key -> add(listing, snapshots, table, key));
        }
        return listing.orderedBy("FKTABLE_CAT", "FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ");
    }

    private static void add(Listing listing, Snapshots snapshots, Defined table, ForeignKey key) {
        String primaryKeyName = referencedKeyName(snapshots, table, key);
        for (int i = 0;
                i < Math.min(key.columns().size(), key.referencedColumns().size());
                i++) {
            listing.add(target(table, key))
                    .set("PKCOLUMN_NAME", key.referencedColumns().get(i))
                    .set("FKTABLE_CAT", table.name().get(0))
                    .set("FKTABLE_SCHEM", table.name().get(1))
                    .set("FKTABLE_NAME", tableName(table))
                    .set("FKCOLUMN_NAME", key.columns().get(i))
                    .set("KEY_SEQ", i + 1)
                    .set("UPDATE_RULE", DatabaseMetaData.importedKeyNoAction)
                    .set("DELETE_RULE", DatabaseMetaData.importedKeyNoAction)
                    .set("FK_NAME", tableName(table) + "_" + String.join("_", key.columns()) + "_fkey")
                    .set("PK_NAME", primaryKeyName)
                    .set("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable);
        }
    }

    /** No format names its keys. A key takes the name of the index that holds it, or else the one PostgreSQL would give. */
    private static String primaryKeyName(Defined table) {
        return table.definition().indexes().stream()
                .filter(index -> index.unique()
                        && index.columns().equals(table.definition().primaryKey()))
                .map(Index::name)
                .findFirst()
                .orElse(tableName(table) + "_pkey");
    }

    /** Null unless the reference is to the other table's primary key. */
    private static @Nullable String referencedKeyName(Snapshots snapshots, Defined table, ForeignKey key) {
        return TableSearch.named(table.name().get(0), key.referencedSchema(), key.referencedTable())
                .definitions(snapshots)
                .stream()
                .filter(target -> target.definition().primaryKey().equals(key.referencedColumns()))
                .map(KeyListings::primaryKeyName)
                .findFirst()
                .orElse(null);
    }

    private static List<String> target(Defined table, ForeignKey key) {
        return List.of(table.name().get(0), key.referencedSchema(), key.referencedTable());
    }

    private static String tableName(Defined table) {
        return table.name().get(2);
    }
}
