package org.legacyfmt.jdbc;

import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.jdbc.common.JdbcObject;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.type.JdbcType;

/** The types that a query suggests for its parameters. A value of another type may be bound all the same. */
public final class LegacyParameterMetaData implements JdbcObject, ParameterMetaData {
    private final List<DataType> types;

    LegacyParameterMetaData(List<DataType> types) {
        this.types = types;
    }

    @Override
    public int getParameterCount() {
        return types.size();
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return type(index).code();
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        return type(index).name();
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        return type(index).javaClass().getName();
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return type(index).precision();
    }

    @Override
    public int getScale(int index) throws SQLException {
        return type(index).scale();
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return type(index).isSigned();
    }

    @Override
    public int isNullable(int index) throws SQLException {
        type(index);
        return parameterNullable;
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        type(index);
        return parameterModeIn;
    }

    private JdbcType type(int index) throws SQLException {
        return JdbcType.of(types.get(SqlErrors.position(index, types.size(), "parameter")));
    }
}
