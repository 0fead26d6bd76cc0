package org.legacyfmt.jdbc;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.jdbc.common.Warnings;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.ResultColumn;

/**
 * A query's rows under its statement's settings.
 *
 * @param maxFieldSize the bytes to which text and binary values are cut; 0 for no limit
 */
record StatementRows(Rows source, StatementCancellation execution, int maxFieldSize, Warnings raised) implements Rows {
    @Override
    public List<ResultColumn> columns() {
        return source.columns();
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = execution.<@Nullable Batch>await(source::next);
        raised.addAll(source.warnings());
        return batch == null || maxFieldSize == 0 ? batch : cut(batch);
    }

    @Override
    public void close() {
        source.close();
    }

    private Batch cut(Batch batch) {
        List<Vector> vectors = new ArrayList<>();
        for (ResultColumn column : columns()) {
            Vector vector = batch.column(vectors.size());
            Kind kind = column.type().kind();
            boolean limited = kind == Kind.CHAR || kind == Kind.VARCHAR || kind == Kind.VARBINARY;
            vectors.add(limited ? cut((BytesVector) vector.flat(), kind.isText()) : vector);
        }
        return Batch.of(batch.size(), vectors);
    }

    private BytesVector cut(BytesVector vector, boolean text) {
        int[] ends = vector.ends().clone();
        for (int row = 0; row < vector.size(); row++) {
            if (!vector.isNull(row) && ends[row] - vector.starts()[row] > maxFieldSize) {
                ends[row] = vector.starts()[row] + maxFieldSize;
                while (text && StoredText.isContinuation(vector.data()[ends[row]])) {
                    ends[row]--;
                }
            }
        }
        return new BytesVector(vector.data(), vector.starts(), ends, vector.nulls(), vector.size());
    }
}
