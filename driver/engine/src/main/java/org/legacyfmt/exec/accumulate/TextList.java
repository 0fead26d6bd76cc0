package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.store.ColumnStore;

/** STRING_AGG of rows that come in order. A state is a text and the separator to put before it, like a row. */
final class TextList implements Accumulator {
    private static final int BYTES_PER_GROUP = 48;
    private static final int FIRST_CAPACITY = 32;
    private static final byte[] EMPTY = {};

    /** Each group's texts, every one after its separator. */
    private byte[] @Nullable [] texts = {};

    private int[] lengths = {};
    private int[] firstSeparators = {};
    private long textBytes;

    @Override
    public void grow(int capacity) {
        texts = Arrays.copyOf(texts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
        firstSeparators = Arrays.copyOf(firstSeparators, capacity);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        for (int row = 0; row < count; row++) {
            if (arguments[0].isNull(row)) {
                continue;
            }
            int group = groups[row];
            boolean first = texts[group] == null;
            if (!arguments[1].isNull(row)) {
                append(group, (BytesVector) arguments[1], row);
            }
            firstSeparators[group] = first ? lengths[group] : firstSeparators[group];
            append(group, (BytesVector) arguments[0], row);
        }
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(DataType.VARBINARY, DataType.VARBINARY);
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        VectorBuilder joined = new VectorBuilder(DataType.VARBINARY, count);
        VectorBuilder separators = new VectorBuilder(DataType.VARBINARY, count);
        for (int i = 0; i < count; i++) {
            byte[] text = texts[groups[i]];
            if (text == null) {
                joined.appendNull();
                separators.appendNull();
            } else {
                joined.appendBytes(text, firstSeparators[groups[i]], lengths[groups[i]]);
                separators.appendBytes(text, 0, firstSeparators[groups[i]]);
            }
        }
        return List.of(joined.build(), separators.build());
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        return states(groups, rows.length).get(0);
    }

    @Override
    public long bytes() {
        // Twice, as the result is a copy.
        return (long) texts.length * BYTES_PER_GROUP + 2 * textBytes;
    }

    private void append(int group, BytesVector source, int row) {
        int length = source.ends()[row] - source.starts()[row];
        byte[] text = Objects.requireNonNullElse(texts[group], EMPTY);
        if (length > text.length - lengths[group]) {
            textBytes -= text.length;
            text = Arrays.copyOf(
                    text, ColumnStore.grown(text.length, Math.max(FIRST_CAPACITY, (long) lengths[group] + length)));
            textBytes += text.length;
        }
        System.arraycopy(source.data(), source.starts()[row], text, lengths[group], length);
        texts[group] = text;
        lengths[group] += length;
    }
}
