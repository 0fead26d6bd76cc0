package org.legacyfmt.q.storage;

import java.util.Optional;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;

/** The least and the greatest value in some rows of a column. q stores none, so they are computed once and cached. */
public final class QZoneMaps {
    private record Place(long offset, RowRange rows, QColumnType type) {}

    private record Zone(Optional<ZoneMap> map) implements Cache.Entry {
        @Override
        public long retainedBytes() {
            return ReadContext.KEY_BYTES;
        }
    }

    private QZoneMaps() {}

    /** Knows only integers, dates and times. */
    public static Optional<ZoneMap> of(StoredColumn column, RowRange rows, ColumnTarget target) {
        QColumnType type = target.type();
        if (!(column instanceof VectorColumn vector)
                || type.form() != QColumnType.Form.ATOM
                || type.sqlType().kind().storage() != Kind.Storage.LONG) {
            return Optional.empty();
        }
        FileStamp stamp = column.source().stamp();
        Place key = new Place(vector.offset(), rows, type);
        return target.context()
                .cached(stamp, key, Zone.class, () -> new Zone(compute(vector, rows, target)))
                .map();
    }

    private static Optional<ZoneMap> compute(VectorColumn column, RowRange rows, ColumnTarget target) {
        DataType type = target.type().sqlType();
        try (VectorReader reader = column.open(target)) {
            if (column.attribute() == VectorAttribute.SORTED) {
                Object first = Values.get(type, reader.read(rows.start(), 1), 0);
                Object last = Values.get(type, reader.read(rows.end() - 1, 1), 0);
                // Nulls come first, and hide the least value.
                if (first != null && last != null) {
                    return Optional.of(new ZoneMap(false, true, first, last));
                }
            }
            LongRange range = LongRange.EMPTY;
            boolean hasNulls = false;
            for (long first = rows.start(); first < rows.end(); first += Batch.MAX_ROWS) {
                if (!(reader.read(first, (int) Math.min(Batch.MAX_ROWS, rows.end() - first))
                        instanceof LongVector batch)) {
                    return Optional.empty();
                }
                range = range.span(LongRange.of(batch));
                hasNulls |= batch.mayHaveNulls();
            }
            return Optional.of(
                    range.isEmpty()
                            ? new ZoneMap(true, false, null, null)
                            : new ZoneMap(
                                    hasNulls, true, Values.box(type, range.min()), Values.box(type, range.max())));
        }
    }
}
