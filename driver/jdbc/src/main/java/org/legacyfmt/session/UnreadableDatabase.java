package org.legacyfmt.session;

import com.google.common.io.MoreFiles;
import java.nio.file.Path;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;

/** A database in a folder that would not open. It hides no other, and a query that names it is told why. */
record UnreadableDatabase(Path path, FormatException failure) implements Database {
    @Override
    public String name() {
        return MoreFiles.getNameWithoutExtension(path);
    }

    @Override
    public FormatSchema snapshot(Cancellation cancellation) {
        throw new FormatException(failure.fault(), String.valueOf(failure.getMessage()), failure);
    }
}
