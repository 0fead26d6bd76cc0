package org.legacyfmt.jdbc.metadata;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.common.Warnings;
import org.legacyfmt.jdbc.result.LegacyResultSet;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Layout;
import org.legacyfmt.session.Rows;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;
import org.legacyfmt.sql.planner.Dialect;

/**
 * Describes a connection's databases as they are at each call. What cannot be read is left out, with a warning on the
 * connection.
 */
public final class LegacyDatabaseMetaData extends DriverFeatures {
    private final Connection connection;
    private final String url;
    private final Session session;
    private final Warnings warnings;

    public LegacyDatabaseMetaData(Connection connection, String url, Session session, Warnings warnings) {
        this.connection = connection;
        this.url = url;
        this.session = session;
        this.warnings = warnings;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    /** The name of the current catalog's format. */
    @Override
    public String getDatabaseProductName() {
        return session.currentCatalog().format();
    }

    /** Tools show this after the format's name, so it does not repeat it. */
    @Override
    public String getDatabaseProductVersion() throws SQLException {
        Catalog catalog = session.currentCatalog();
        String description = read(snapshots -> snapshots.of(catalog).description());
        String name = catalog.format() + ", ";
        return description.startsWith(name) ? description.substring(name.length()) : description;
    }

    @Override
    public String getSQLKeywords() throws SQLException {
        return words(Dialect::reservedWords);
    }

    @Override
    public String getNumericFunctions() throws SQLException {
        return words(() -> Dialect.functionNames(Dialect.Category.NUMERIC));
    }

    @Override
    public String getStringFunctions() throws SQLException {
        return words(() -> Dialect.functionNames(Dialect.Category.STRING));
    }

    @Override
    public String getSystemFunctions() throws SQLException {
        return words(() -> Dialect.functionNames(Dialect.Category.SYSTEM));
    }

    @Override
    public String getTimeDateFunctions() throws SQLException {
        return words(() -> Dialect.functionNames(Dialect.Category.TIME_DATE));
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return list(TableListings::catalogs);
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern) throws SQLException {
        return list(snapshots -> TableListings.schemas(snapshots, TableSearch.like(catalog, schemaPattern, null)));
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return list(snapshots -> TableListings.tableTypes());
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            String @Nullable [] types)
            throws SQLException {
        return list(snapshots ->
                TableListings.tables(snapshots, TableSearch.like(catalog, schemaPattern, tablePattern), types));
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern)
            throws SQLException {
        return list(snapshots -> TableListings.columns(
                snapshots,
                TableSearch.like(catalog, schemaPattern, tablePattern),
                NamePattern.like(columnPattern),
                session.presentation()));
    }

    @Override
    public ResultSet getTablePrivileges(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern)
            throws SQLException {
        return list(snapshots ->
                TableListings.tablePrivileges(snapshots, TableSearch.like(catalog, schemaPattern, tablePattern)));
    }

    @Override
    public ResultSet getColumnPrivileges(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String columnPattern)
            throws SQLException {
        return list(snapshots -> TableListings.columnPrivileges(
                snapshots, TableSearch.named(catalog, schema, table), NamePattern.like(columnPattern)));
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return list(snapshots -> KeyListings.primaryKeys(snapshots, TableSearch.named(catalog, schema, table)));
    }

    @Override
    public ResultSet getBestRowIdentifier(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, int scope, boolean nullable)
            throws SQLException {
        return list(snapshots -> KeyListings.rowIdentifiers(
                snapshots, TableSearch.named(catalog, schema, table), nullable, session.presentation()));
    }

    @Override
    public ResultSet getIndexInfo(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            boolean unique,
            boolean approximate)
            throws SQLException {
        return list(snapshots -> KeyListings.indexes(snapshots, TableSearch.named(catalog, schema, table), unique));
    }

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return list(snapshots -> KeyListings.importedKeys(snapshots, TableSearch.named(catalog, schema, table)));
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(catalog, schema, table, catalog, null, null);
    }

    @Override
    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parentTable,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table)
            throws SQLException {
        return list(snapshots -> KeyListings.references(
                snapshots,
                TableSearch.named(catalog, schema, table),
                TableSearch.named(parentCatalog, parentSchema, parentTable)));
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        return list(snapshots -> DialectListings.types());
    }

    @Override
    public ResultSet getFunctions(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern)
            throws SQLException {

        return list(snapshots ->
                DialectListings.functions(catalog, NamePattern.like(schemaPattern), NamePattern.like(namePattern)));
    }

    @Override
    public ResultSet getFunctionColumns(String catalog, String schema, String function, String column)
            throws SQLException {
        return none(Layouts.FUNCTION_COLUMNS);
    }

    @Override
    public ResultSet getProcedures(String catalog, String schema, String procedure) throws SQLException {
        return none(Layouts.PROCEDURES);
    }

    @Override
    public ResultSet getProcedureColumns(String catalog, String schema, String procedure, String column)
            throws SQLException {
        return none(Layouts.PROCEDURE_COLUMNS);
    }

    @Override
    public ResultSet getVersionColumns(String catalog, String schema, String table) throws SQLException {
        return none(Layouts.ROW_IDENTIFIERS);
    }

    @Override
    public ResultSet getPseudoColumns(String catalog, String schema, String table, String column) throws SQLException {
        return list(snapshots -> TableListings.pseudoColumns(
                snapshots, TableSearch.like(catalog, schema, table), NamePattern.like(column), session.presentation()));
    }

    @Override
    public ResultSet getUDTs(String catalog, String schema, String type, int[] types) throws SQLException {
        return none(Layouts.USER_TYPES);
    }

    @Override
    public ResultSet getSuperTypes(String catalog, String schema, String type) throws SQLException {
        return none(Layouts.SUPER_TYPES);
    }

    @Override
    public ResultSet getSuperTables(String catalog, String schema, String table) throws SQLException {
        return none(Layouts.SUPER_TABLES);
    }

    @Override
    public ResultSet getAttributes(String catalog, String schema, String type, String attribute) throws SQLException {
        return none(Layouts.ATTRIBUTES);
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        return none(Layouts.CLIENT_INFO);
    }

    private String words(SqlErrors.Work<List<String>> source) throws SQLException {

        return String.join(",", SqlErrors.call(source));
    }

    private ResultSet none(Layout layout) throws SQLException {
        return list(snapshots -> layout.rows(List.of()));
    }

    private ResultSet list(Function<Snapshots, Rows> lister) throws SQLException {
        return new LegacyResultSet(read(lister), session::isClosed);
    }

    private <T> T read(Function<Snapshots, T> reader) throws SQLException {
        return SqlErrors.call(() -> {
            try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
                T answer = reader.apply(snapshots);
                warnings.addAll(snapshots.warnings());
                return answer;
            }
        });
    }
}
