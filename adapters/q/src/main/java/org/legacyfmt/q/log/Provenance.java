package org.legacyfmt.q.log;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.q.storage.LogFile;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;

/** The pseudo columns that tell where a row came from. */
enum Provenance {
    DATE("date", QType.DATE, "the date in the name of the log"),
    FILE("log_file", QType.SYMBOL, "the name of the log"),
    MESSAGE("log_message", QType.LONG, "the number of the message in its log, from 1"),
    FUNCTION("log_function", QType.SYMBOL, "the function that the message calls");

    private final String columnName;
    private final QType type;
    private final String remarks;

    Provenance(String columnName, QType type, String remarks) {
        this.columnName = columnName;
        this.type = type;
        this.remarks = remarks;
    }

    String columnName() {
        return columnName;
    }

    DataType sqlType() {
        return QColumnType.atomsOf(type).sqlType();
    }

    Column column(String name, boolean hidden) {
        boolean nullable = this == DATE || this == FUNCTION;
        return new Column(name, sqlType(), nullable, QColumnType.atomsOf(type).qName(), remarks, hidden);
    }

    /** Whether all rows of a log have one value. */
    boolean isPerLog() {
        return this == DATE || this == FILE;
    }

    @Nullable
    Object valueIn(LogFile log) {
        return this == DATE ? log.name().date() : FilePaths.name(log.path());
    }
}
