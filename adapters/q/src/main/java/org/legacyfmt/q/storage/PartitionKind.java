package org.legacyfmt.q.storage;

/** What partition folders are named by, which gives a table its virtual first column. */
public enum PartitionKind {
    DATE("date", QType.DATE),
    MONTH("month", QType.MONTH),
    YEAR("year", QType.INT),
    INT("int", QType.LONG);

    private final String columnName;
    private final QType type;

    PartitionKind(String columnName, QType type) {
        this.columnName = columnName;
        this.type = type;
    }

    public String columnName() {
        return columnName;
    }

    public QColumnType columnType() {
        return QColumnType.atomsOf(type);
    }

    boolean isNumber() {
        return this == YEAR || this == INT;
    }
}
