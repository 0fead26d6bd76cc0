package org.legacyfmt.jdbc.result;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What a result set belongs to, and closes with. */
public interface ResultOwner {
    /** The owner of a result that needs nothing else to stay open. */
    ResultOwner NONE = () -> false;

    boolean isClosed();

    default @Nullable Statement statement() {
        return null;
    }

    default int holdability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    /** The hint that a new result starts with. */
    default int fetchSize() {
        return 0;
    }

    default void resultClosed(ResultSet result) throws SQLException {}
}
