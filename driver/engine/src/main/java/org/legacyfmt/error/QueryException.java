package org.legacyfmt.error;

import org.jspecify.annotations.Nullable;

/** A statement cannot go on. The JDBC layer turns it into an {@code SQLException} with the same message. */
public final class QueryException extends RuntimeException {
    private final SqlState state;

    public QueryException(SqlState state, String message) {
        this(state, message, null);
    }

    public QueryException(SqlState state, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.state = state;
    }

    public SqlState state() {
        return state;
    }
}
