package org.legacyfmt.q.storage;

import org.legacyfmt.core.FormatException;

/** A column file of a type whose layout is not known. Its rows can be counted, so the other columns stay readable. */
final class UnsupportedColumn extends StoredColumn {
    private final int type;

    UnsupportedColumn(QFile.Source source, long rows, int type) {
        super(source, rows);
        this.type = type;
    }

    @Override
    public QColumnType type(Domains domains, ReadContext context) {
        return QColumnType.MIXED;
    }

    @Override
    public QColumnReader open(ColumnTarget target) {
        throw FormatException.unsupported(path(), "a column of type " + type);
    }
}
