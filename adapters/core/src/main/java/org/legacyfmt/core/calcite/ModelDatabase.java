package org.legacyfmt.core.calcite;

import java.lang.ref.Cleaner;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.scan.Column;

/** A database that a model has opened, and how its values are to be shown. */
record ModelDatabase(Database database, Conversion conversion, boolean showsHidden, Lease lease) {
    static final Option HIDDEN_COLUMNS =
            Option.choice("hiddenColumns", List.of("omit", "show"), "Whether tables have columns such as q's rowid");

    /** The databases of a container. What else it holds is logged. */
    static List<Database> membersOf(Container container) {
        if (container.databases().isEmpty()) {
            throw FormatException.notADatabase(container.path(), container.explainEmptiness());
        }
        container.warnings().forEach(ModelDatabase::warn);
        container.otherFiles().forEach(file -> warn(file.unread().message()));
        return container.databases();
    }

    /** Calcite has no way to raise an SQLWarning. */
    static void warn(String message) {
        System.getLogger("org.legacyfmt").log(System.Logger.Level.WARNING, message);
    }

    /** Stock Calcite cannot leave a column out of {@code *}, so a hidden column is either ordinary or absent. */
    List<Column> columnsOf(FormatTable table) {
        return showsHidden ? table.definition().columns() : table.definition().visibleColumns();
    }

    FormatSchema snapshot(Cancellation cancellation) {
        return database.snapshot(cancellation);
    }

    /**
     * Keeps a temporary folder for as long as it is itself reachable, or until the JVM exits. Calcite never tells a
     * schema that its connection has closed.
     */
    static final class Lease {
        private static final Cleaner CLEANER = Cleaner.create();

        Lease(TempFolder folder) {
            CLEANER.register(this, folder::close);
        }
    }
}
