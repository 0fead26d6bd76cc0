package org.legacyfmt.jdbc.common;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps no other. */
public interface JdbcObject extends Wrapper {
    @Override
    default <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw SqlErrors.invalidArgument(getClass().getSimpleName() + " is not a " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    default boolean isWrapperFor(Class<?> type) throws SQLException {
        return SqlErrors.required(type, "class").isInstance(this);
    }
}
