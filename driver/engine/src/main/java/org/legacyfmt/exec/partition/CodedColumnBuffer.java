package org.legacyfmt.exec.partition;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Gatherer;

/** A growing column that stays dictionary-coded for as long as its vectors are, and their dictionaries are small. */
final class CodedColumnBuffer {
    private static final long MAX_ENTRY_BYTES = 256 << 10;

    private final DataType type;
    private final ColumnStore values;
    private final Gatherer gatherer = new Gatherer();
    private final Buffers buffers = new Buffers();
    /** The dictionaries so far, in order, and where the entries of each start among those of all. */
    private final List<FlatVector> dictionaries = new ArrayList<>();

    private final IdentityHashMap<FlatVector, Integer> offsets = new IdentityHashMap<>();
    private int[] codes = {};
    private boolean isCoded = true;
    private int entries;
    private long entryBytes;
    private int size;

    CodedColumnBuffer(DataType type) {
        this.type = type;
        this.values = new ColumnStore(type);
    }

    /** What some rows take without a dictionary. */
    static long flatBytes(Vector vector, int from, int to) {
        int[] codes = vector instanceof DictionaryVector coded ? coded.codes() : null;
        Vector entries = vector instanceof DictionaryVector coded ? coded.dictionary() : vector;
        long bytes = (long) (to - from) * Long.BYTES;
        if (entries instanceof BytesVector text) {
            for (int row = from; row < to; row++) {
                int entry = codes == null ? row : codes[row];
                bytes += text.ends()[entry] - text.starts()[entry];
            }
        } else if (entries instanceof ObjectVector) {
            bytes += (to - from) * (entries.retainedBytes() / entries.size());
        }
        return bytes;
    }

    /** Appends the rows from {@code from} up to {@code to}, of at most one batch. */
    void append(Vector vector, int from, int to, int expectedRows) {
        int count = to - from;
        if (isCoded && vector instanceof DictionaryVector coded && admit(coded.dictionary(), expectedRows)) {
            if (codes.length < size + count) {
                codes = Arrays.copyOf(codes, ColumnStore.grown(codes.length, Math.max(expectedRows, size + count)));
            }
            int offset = requireNonNull(offsets.get(coded.dictionary()));
            int[] source = coded.codes();
            for (int i = 0; i < count; i++) {
                codes[size + i] = offset + source[from + i];
            }
        } else {
            if (isCoded) {
                decode(expectedRows);
            }
            if (vector instanceof FlatVector flat) {
                values.append(flat, from, to);
            } else {
                int[] rows = Columns.sequence(buffers.ints(count), from, count);
                values.append(gatherer.flatten(new Gatherer().gather(vector, rows, count)), 0, count);
            }
        }
        size += count;
    }

    /** The rows so far, valid until the buffer is cleared. A dictionary in it stays valid. */
    Vector view() {
        if (!isCoded) {
            return values.view();
        }
        if (dictionaries.size() == 1) {
            return new DictionaryVector(dictionaries.get(0), codes, size);
        }
        ColumnStore all = new ColumnStore(type);
        dictionaries.forEach(dictionary -> all.append(dictionary, 0, dictionary.size()));
        return new DictionaryVector(all.view(), codes, size);
    }

    /** Forgets the rows but keeps the arrays. */
    void clear() {
        values.clear();
        dictionaries.clear();
        offsets.clear();
        isCoded = true;
        entries = 0;
        entryBytes = 0;
        size = 0;
    }

    private boolean admit(FlatVector dictionary, int expectedRows) {
        if (!offsets.containsKey(dictionary)) {
            entryBytes += dictionary.retainedBytes();
            if (entryBytes > Math.max(MAX_ENTRY_BYTES, (long) expectedRows * Long.BYTES)) {
                return false;
            }
            offsets.put(dictionary, entries);
            dictionaries.add(dictionary);
            entries += dictionary.size();
        }
        return true;
    }

    private void decode(int expectedRows) {
        values.expect(expectedRows);
        if (size > 0) {
            values.append(new Gatherer().flatten(view()), 0, size);
        }
        isCoded = false;
    }
}
