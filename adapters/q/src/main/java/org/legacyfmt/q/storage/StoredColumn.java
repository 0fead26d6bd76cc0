package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.vector.Batch;

/** Where and how one column of a flat table, or one column file, holds its rows. It keeps nothing open. Immutable. */
public abstract class StoredColumn implements Cache.Entry {
    private final QFile.Source source;
    private final long rows;

    StoredColumn(QFile.Source source, long rows) {
        this.source = source;
        this.rows = rows;
    }

    public final Path path() {
        return source.path();
    }

    public final long rows() {
        return rows;
    }

    /** Tells the type from the header or, where that is silent, from the items. */
    public abstract QColumnType type(Domains domains, ReadContext context);

    /** The type by a look at few items, which is cheap enough for every partition. */
    public QColumnType likelyType(Domains domains, ReadContext context) {
        return type(domains, context);
    }

    public VectorAttribute attribute() {
        return VectorAttribute.NONE;
    }

    /** The name of the domain or table that the column is enumerated over. */
    public Optional<String> domain() {
        return Optional.empty();
    }

    public abstract QColumnReader open(ColumnTarget target);

    /** Ascending ranges that hold every row that the filter wants: all rows, unless the attribute tells more. */
    public List<RowRange> lookUp(ValueFilter filter, ColumnTarget target) {
        return List.of(new RowRange(0, rows));
    }

    /** Reads every row, and fails if one is damaged or contradicts the attribute that lookups rely on. */
    public final void verify(ColumnTarget target) {
        if (rows == 0) {
            return;
        }
        try (QColumnReader reader = open(target)) {
            for (long first = 0; first < rows; ) {
                int count = reader.batchRows(first, (int) Math.min(Batch.MAX_ROWS, rows - first));
                first += reader.read(first, count).size();
            }
        }
        verifyAttribute(target);
    }

    void verifyAttribute(ColumnTarget target) {}

    @Override
    public long retainedBytes() {
        return source.retainedBytes();
    }

    final QFile.Source source() {
        return source;
    }
}
