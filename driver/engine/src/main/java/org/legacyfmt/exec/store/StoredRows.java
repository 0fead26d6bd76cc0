package org.legacyfmt.exec.store;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;

/** Rows that never change, of which any stretch of any column can be read. */
public interface StoredRows {
    /** The vector stays valid for as long as it is kept. */
    Vector column(int index, int from, int count);

    /** Takes over vectors that nobody will reuse. */
    static StoredRows of(List<? extends Vector> columns) {
        return (index, from, count) -> slice(columns.get(index), from, count);
    }

    /** Some of the rows, of which a column is read when it is first asked for. */
    default Batch batch(int width, int from, int count) {
        @Nullable Vector[] columns = new Vector[width];
        return new Batch() {
            @Override
            public int size() {
                return count;
            }

            @Override
            public Vector column(int index) {
                Vector column = columns[index];
                if (column == null) {
                    column = InliningBarrier.call(() -> StoredRows.this.column(index, from, count));
                    columns[index] = column;
                }
                return column;
            }
        };
    }

    private static Vector slice(Vector vector, int from, int count) {
        if (vector instanceof DictionaryVector coded && coded.isConstant()) {
            return DictionaryVector.constant(coded.dictionary(), count);
        }
        return count == vector.size() ? vector : vector.take(Columns.sequence(new int[count], from, count), count);
    }
}
