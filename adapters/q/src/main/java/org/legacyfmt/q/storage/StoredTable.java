package org.legacyfmt.q.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;

/** A flat table, a splayed table, or a table's share of one partition. Thread-safe. */
public interface StoredTable {
    int MAX_COLUMNS = 32_767;

    /** Opens a splayed table, a flat table or a variable that has been listed. One that is no longer there has changed. */
    static StoredTable open(Path path, ReadContext context) {
        if (SplayedTable.isSplayed(path)) {
            return SplayedTable.open(path, context);
        }
        if (Files.isDirectory(path) || Files.notExists(path)) {
            throw FormatException.changed(path);
        }
        return FlatTable.open(path, context);
    }

    Path path();

    /** Distinct names, the keys first. */
    List<String> columnNames();

    int keyCount();

    long rows();

    /** The column, which has been checked to have {@link #rows()} rows, or nothing if the table has none of the name. */
    Optional<StoredColumn> column(String name);

    long storedBytes();

    /** The state of its file, or of its folder and {@code .d}. One changes whenever it gains or loses a column. */
    List<FileStamp> stamps();

    /** Reports each column that cannot be opened or differs in length, and returns those that can be opened, in order. */
    Map<String, StoredColumn> verifyHeaders(Faults faults);

    /** Fails if the table has been replaced since it was opened. */
    void checkUnchanged();

    static void checkColumnCount(Path file, int count) {
        if (count > MAX_COLUMNS) {
            throw FormatException.overLimit(file, "a table has more than " + MAX_COLUMNS + " columns");
        }
    }

    /** The name, with the lowest number appended that sets it apart, as q itself does. */
    static String distinctName(String name, Predicate<String> taken) {
        String distinct = name;
        for (int number = 1; distinct.isEmpty() || taken.test(distinct); number++) {
            distinct = name + number;
        }
        return distinct;
    }
}
