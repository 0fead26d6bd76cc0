package org.legacyfmt.exec.partition;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.expression.Gatherer;

/**
 * A growing column that stays a constant for as long as it is one. Text stays dictionary-coded for as long as its vectors
 * are and have few values, with one dictionary for them all.
 */
final class CodedColumnBuffer {
    private static final long MAX_DICTIONARY_BYTES = 256 << 10;

    private enum Form {
        CONSTANT,
        CODED,
        FLAT
    }

    private final DataType type;
    private final int expectedRows;
    private final ColumnStore values;
    private final Gatherer gatherer = new Gatherer();

    private Form form = Form.CONSTANT;
    private @Nullable FlatVector constant;
    private @Nullable KeyTable dictionary;
    private int[] codes = {};
    private int size;

    CodedColumnBuffer(DataType type, int expectedRows) {
        this.type = type;
        this.expectedRows = expectedRows;
        this.values = new ColumnStore(type);
    }

    /** What a vector takes without a dictionary. */
    static long flatBytes(Vector vector) {
        int size = vector.size();
        Vector entries = vector instanceof DictionaryVector coded ? coded.dictionary() : vector;
        long bytes = (long) size * Long.BYTES;
        if (entries instanceof BytesVector text && entries.size() == 1) {
            bytes += (long) size * (text.ends()[0] - text.starts()[0]);
        } else if (entries instanceof BytesVector text) {
            int[] codes = vector instanceof DictionaryVector coded ? coded.codes() : null;
            int[] starts = text.starts();
            int[] ends = text.ends();
            for (int row = 0; row < size; row++) {
                int entry = codes == null ? row : codes[row];
                bytes += ends[entry] - starts[entry];
            }
        } else if (entries instanceof ObjectVector) {
            bytes += size * (entries.retainedBytes() / entries.size());
        }
        return bytes;
    }

    void append(Vector vector) {
        if (form == Form.CONSTANT && !continuesConstant(vector)) {
            changeTo(
                    type.kind().storage() == Kind.Storage.BYTES && vector instanceof DictionaryVector
                            ? Form.CODED
                            : Form.FLAT);
        } else if (form == Form.CODED
                && (vector instanceof FlatVector || requireNonNull(dictionary).bytes() > MAX_DICTIONARY_BYTES)) {
            changeTo(Form.FLAT);
        }
        store(vector);
    }

    /** The rows so far, valid until the buffer is cleared. A dictionary in it stays valid, and holds nothing else alive. */
    Vector view() {
        return switch (form) {
            case CONSTANT -> DictionaryVector.constant(requireNonNull(constant).copy(), size);
            case CODED ->
                new DictionaryVector(requireNonNull(dictionary).values(0).copy(), codes, size);
            case FLAT -> values.view();
        };
    }

    /** Forgets the rows but keeps the arrays. */
    void clear() {
        values.clear();
        form = Form.CONSTANT;
        constant = null;
        dictionary = null;
        size = 0;
    }

    private boolean continuesConstant(Vector vector) {
        if (!(vector instanceof DictionaryVector coded && coded.isConstant())) {
            return false;
        }
        constant = constant == null ? coded.dictionary() : constant;
        return constant == coded.dictionary()
                || Objects.equals(Values.get(type, constant, 0), Values.get(type, coded, 0));
    }

    private void changeTo(Form wanted) {
        Vector earlier = size == 0 ? null : InliningBarrier.call(this::view);
        form = wanted;
        size = 0;
        dictionary = wanted == Form.CODED
                ? InliningBarrier.call(() -> new KeyTable(List.of(type), Cancellation.NEVER))
                : null;
        values.expect(wanted == Form.FLAT ? expectedRows : 0);
        if (earlier != null) {
            store(earlier);
        }
    }

    private void store(Vector vector) {
        int count = vector.size();
        if (form == Form.FLAT) {
            FlatVector flat = gatherer.flatten(vector);
            InliningBarrier.run(() -> values.append(flat, 0, count));
        } else if (form == Form.CODED) {
            if (codes.length < size + count) {
                codes = Arrays.copyOf(codes, ColumnStore.grown(codes.length, Math.max(expectedRows, size + count)));
            }
            int[] ids =
                    InliningBarrier.call(() -> requireNonNull(dictionary).add(Batch.of(count, List.of(vector)), count));
            System.arraycopy(ids, 0, codes, size, count);
        }
        size += count;
    }
}
