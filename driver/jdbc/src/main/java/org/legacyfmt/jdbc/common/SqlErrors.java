package org.legacyfmt.jdbc.common;

import com.google.common.base.Throwables;
import java.nio.channels.ClosedByInterruptException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** The one place where failures become {@link SQLException}s. */
public final class SqlErrors {
    private SqlErrors() {}

    /** Work that gives a value. */
    public interface Work<T> {
        T get() throws SQLException;
    }

    /** Work that gives none. */
    public interface Action {
        void run() throws SQLException;
    }

    /** Does the work, and lets nothing but an {@code SQLException} out. */
    public static <T> T call(Work<T> work) throws SQLException {
        try {
            return work.get();
        } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError | LinkageError e) {
            throw translate(e);
        }
    }

    public static void run(Action action) throws SQLException {
        call(() -> {
            action.run();
            return true;
        });
    }

    /** Looks through wrappers, such as Calcite's, for the failure that has something to tell the user. */
    public static SQLException translate(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof QueryException query) {
                return of(query.state(), String.valueOf(query.getMessage()), failure);
            }
            if (cause instanceof FormatException format) {
                return format.getCause() instanceof ClosedByInterruptException
                        ? of(SqlState.CANCELLED, "The statement's thread was interrupted", failure)
                        : of(stateOf(format), String.valueOf(format.getMessage()), failure);
            }
            if (cause instanceof StackOverflowError) {
                return of(SqlState.TOO_COMPLEX, "The statement is nested too deeply", failure);
            }
            if (cause instanceof OutOfMemoryError) {
                String advice = "The Java heap is full; enlarge it, or lower the option memoryLimit";
                return of(SqlState.OUT_OF_MEMORY, advice, failure);
            }
        }
        return of(SqlState.INTERNAL_ERROR, "Internal error in legacyfmt: " + failure, failure);
    }

    public static SQLException of(SqlState state, String message) {
        return of(state, message, null);
    }

    /** Picks the subclass that JDBC gives the state's class. */
    public static SQLException of(SqlState state, String message, @Nullable Throwable cause) {
        String code = state.code();
        return switch (code.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, code, cause);
            case "0A" -> new SQLFeatureNotSupportedException(message, code, cause);
            case "22" -> new SQLDataException(message, code, cause);
            case "40" -> new SQLTransactionRollbackException(message, code, cause);
            case "42" -> new SQLSyntaxErrorException(message, code, cause);
            case "HY" -> new SQLTimeoutException(message, code, cause);
            case "53", "57", "58" -> new SQLException(message, code, cause);
            default -> new SQLNonTransientException(message, code, cause);
        };
    }

    public static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException(
                "legacyfmt does not support " + feature, SqlState.NOT_SUPPORTED.code());
    }

    public static SQLException readOnly() {
        return of(SqlState.READ_ONLY, "legacyfmt is read-only: it runs only queries");
    }

    public static SQLException invalidArgument(String message) {
        return of(SqlState.INVALID_ARGUMENT, message);
    }

    public static void checkNotNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw invalidArgument("The " + what + " cannot be negative, but is " + value);
        }
    }

    public static <T> T required(@Nullable T argument, String what) throws SQLException {
        if (argument == null) {
            throw invalidArgument("The " + what + " cannot be null");
        }
        return argument;
    }

    /** Turns JDBC's number for a column or parameter into a position that counts from 0. */
    public static int position(int index, int count, String what) throws SQLException {
        if (index < 1 || index > count) {
            String known = count == 0 ? "there are none" : "they are numbered 1 to " + count;
            throw of(SqlState.INVALID_INDEX, "There is no " + what + " " + index + ": " + known);
        }
        return index - 1;
    }

    private static SqlState stateOf(FormatException failure) {
        return switch (failure.fault()) {
            case NOT_A_DATABASE, UNREADABLE -> SqlState.IO_ERROR;
            case UNSUPPORTED -> SqlState.NOT_SUPPORTED;
            case DAMAGED -> SqlState.DATA_CORRUPTED;
            case CHANGED -> SqlState.FILE_CHANGED;
            case BAD_VALUE -> SqlState.DATA_EXCEPTION;
            case BAD_OPTION -> SqlState.INVALID_ARGUMENT;
            case OVER_LIMIT -> SqlState.OVER_LIMIT;
        };
    }
}
