package org.legacyfmt.q.storage;

/** A serialized column that is itself a table, as q stores a list of like dictionaries. It is read whole. */
final class TableColumn extends StoredColumn {
    private final long offset;

    TableColumn(QFile.Source source, long offset, long rows) {
        super(source, rows);
        this.offset = offset;
    }

    @Override
    public QColumnType type(Domains domains, ReadContext context) {
        return QColumnType.MIXED;
    }

    @Override
    public QColumnReader open(ColumnTarget target) {
        Value table;
        try (QFile file = source().open(target.context())) {
            table = new SerializedValues(file, offset).read(target, Allowance.forItems(path()), 0);
        }
        return new ItemReader(path(), target) {
            @Override
            void collect(long row, ItemCollector items) {
                items.add(table.at((int) row));
            }

            @Override
            public void close() {}
        };
    }
}
