package org.legacyfmt.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.Names;

/** Finds the table that one name means. It searches the current schema first and then ever wider scopes, and stops at the first match. */
final class NameResolver {
    private final Snapshots snapshots;
    private final Catalog current;
    private final List<String> name;
    private final List<Catalog> unreadable = new ArrayList<>();

    NameResolver(Snapshots snapshots, Catalog current, List<String> name) {
        this.snapshots = snapshots;
        this.current = current;
        this.name = name;
    }

    NamedTable resolve() {
        return asView().or(this::asTable).orElseThrow(this::notFound);
    }

    /** A view is found without a snapshot of its catalog, which may be costly or damaged. */
    private Optional<NamedTable> asView() {
        if (name.size() != 2 && name.size() != 3) {
            return Optional.empty();
        }
        Catalog catalog = name.size() == 2 ? current : catalog(name.get(0));
        return among(inSchema(snapshots.views(catalog), name.get(name.size() - 2)));
    }

    private Optional<NamedTable> asTable() {
        return switch (name.size()) {
            case 1 -> among(inCurrentSchema(current)).or(() -> among(storedTables()));
            case 2 -> qualifiedBy(name.get(0));
            case 3 -> among(inSchema(snapshots.tables(catalog(name.get(0))), name.get(1)));
            default -> Optional.empty();
        };
    }

    /** The qualifier is a schema of the current catalog, or else a catalog, or else a schema of any catalog. */
    private Optional<NamedTable> qualifiedBy(String qualifier) {
        List<Catalog> named = Catalog.matching(snapshots.catalogs(), qualifier);
        List<NamedTable> local = named.isEmpty() ? snapshots.tables(current) : tablesIfReadable(current);
        Optional<NamedTable> found = among(inSchema(local, qualifier));
        for (Catalog catalog : named) {
            found = found.or(() -> among(inCurrentSchema(catalog))).or(() -> among(stored(snapshots.tables(catalog))));
        }
        return found.or(() -> among(inSchema(storedTables(), qualifier)));
    }

    private Optional<NamedTable> among(List<NamedTable> tables) {
        List<NamedTable> fits = Names.matching(tables, table -> table.table().name(), tableName());
        if (fits.size() > 1) {
            String choices =
                    fits.stream().map(fit -> quoted(fit.qualifiedName())).collect(Collectors.joining(", "));
            throw new QueryException(
                    SqlState.AMBIGUOUS_NAME, "The name " + quoted(name) + " fits several tables: " + choices);
        }
        return fits.stream().findFirst();
    }

    private List<NamedTable> inCurrentSchema(Catalog catalog) {
        String schema = snapshots.currentSchema(catalog);
        return snapshots.tables(catalog).stream()
                .filter(table -> table.table().schemaName().equals(schema))
                .toList();
    }

    private static List<NamedTable> inSchema(List<NamedTable> tables, String schema) {
        return Names.matching(tables, table -> table.table().schemaName(), schema);
    }

    private List<NamedTable> storedTables() {
        return snapshots.catalogs().stream()
                .flatMap(catalog -> stored(tablesIfReadable(catalog)).stream())
                .toList();
    }

    private static List<NamedTable> stored(List<NamedTable> tables) {
        return tables.stream()
                .filter(table -> !(table.table() instanceof InformationSchemaTable))
                .toList();
    }

    private List<NamedTable> tablesIfReadable(Catalog catalog) {
        try {
            return snapshots.tables(catalog);
        } catch (FormatException e) {
            unreadable.add(catalog);
            return List.of();
        }
    }

    private Catalog catalog(String catalogName) {
        return Session.findCatalog(snapshots.catalogs(), catalogName);
    }

    private QueryException notFound() {
        List<NamedTable> tables = new ArrayList<>(storedTables());
        if (name.size() > 1) {
            tables.addAll(inSchema(tablesIfReadable(current), name.get(name.size() - 2)));
        }
        List<NamedTable> elsewhere =
                Names.matching(tables, table -> table.table().name(), tableName());
        String advice = elsewhere.isEmpty()
                ? Spelling.suggestion(
                        tableName(),
                        tables.stream().map(table -> table.table().name()).toList())
                : "; did you mean " + quoted(elsewhere.get(0).qualifiedName()) + "?";
        String caveat = unreadable.isEmpty()
                ? ""
                : " (the catalog " + quoted(List.of(unreadable.get(0).name())) + " cannot be read)";
        return new QueryException(SqlState.UNKNOWN_TABLE, "There is no table " + quoted(name) + caveat + advice);
    }

    private String tableName() {
        return name.get(name.size() - 1);
    }

    private static String quoted(List<String> parts) {
        return parts.stream()
                .map(part -> '"' + part.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("."));
    }
}
