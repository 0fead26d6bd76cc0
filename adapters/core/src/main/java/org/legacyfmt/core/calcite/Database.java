package org.legacyfmt.core.calcite;

import java.nio.file.Path;
import org.legacyfmt.core.Cancellation;

/** An opened database, which lives as long as its connection and keeps no file open between statements. Thread-safe. */
public interface Database {
    /** The name of its file, folder or package member, without the extension. */
    String name();

    /** The file or folder that the database is, which may be above the path that was opened. */
    Path path();

    /** Whether a child of the database's folder is a part of it. Any other child may be a database of its own. */
    default boolean owns(Path child) {
        return false;
    }

    /** Returns the database as it is now, for one statement. This is cheap if nothing has changed. */
    FormatSchema snapshot(Cancellation cancellation);
}
