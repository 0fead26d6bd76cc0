package org.legacyfmt.jdbc.result;

import com.google.common.collect.Iterables;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.TypedColumns;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.JdbcObject;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.type.JdbcType;
import org.legacyfmt.sql.ResultColumn;

/** The columns of a result. It stays usable after the result is closed. */
public final class LegacyResultSetMetaData implements JdbcObject, ResultSetMetaData, TypedColumns {
    private final List<ResultColumn> columns;
    private final Map<String, Integer> foundLabels = new ConcurrentHashMap<>();

    public LegacyResultSetMetaData(List<ResultColumn> columns) {
        this.columns = columns;
    }

    /** The first column that has the label in any letter case, as JDBC prescribes. */
    int findColumn(String label) throws SQLException {
        Integer found = foundLabels.get(SqlErrors.required(label, "label"));
        if (found != null) {
            return found;
        }
        List<String> labels = columns.stream().map(ResultColumn::label).toList();
        int column = Iterables.indexOf(labels, label::equalsIgnoreCase) + 1;
        if (column == 0) {
            throw SqlErrors.of(
                    SqlState.UNKNOWN_COLUMN,
                    "The result has no column \"" + label + "\"" + Spelling.suggestion(label, labels));
        }

        foundLabels.put(label, column);
        return column;
    }

    @Override
    public DataType dataType(int position) {
        return columns.get(position).type();
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return column(column).label();
    }

    /** The name of the stored column, whatever its alias. A computed column has only its label. */
    @Override
    public String getColumnName(int column) throws SQLException {
        return column(column).origin().isEmpty() ? getColumnLabel(column) : origin(column, 3);
    }

    @Override
    public String getCatalogName(int column) throws SQLException {
        return origin(column, 0);
    }

    @Override
    public String getSchemaName(int column) throws SQLException {
        return origin(column, 1);
    }

    @Override
    public String getTableName(int column) throws SQLException {
        return origin(column, 2);
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return type(column).code();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return type(column).name();
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return type(column).javaClass().getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return type(column).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return type(column).scale();
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return type(column).displaySize();
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return column(column).nullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return type(column).isSigned();
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return type(column).isCaseSensitive();
    }

    @Override
    public boolean isSearchable(int column) throws SQLException {
        return forAny(column, true);
    }

    @Override
    public boolean isReadOnly(int column) throws SQLException {
        return forAny(column, true);
    }

    @Override
    public boolean isAutoIncrement(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isCurrency(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isWritable(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isDefinitelyWritable(int column) throws SQLException {
        return forAny(column, false);
    }

    private ResultColumn column(int column) throws SQLException {
        return columns.get(SqlErrors.position(column, columns.size(), "column"));
    }

    private JdbcType type(int column) throws SQLException {
        return JdbcType.of(column(column).type());
    }

    private String origin(int column, int part) throws SQLException {
        List<String> origin = column(column).origin();
        return origin.isEmpty() ? "" : origin.get(part);
    }

    private boolean forAny(int column, boolean answer) throws SQLException {
        column(column);
        return answer;
    }
}
