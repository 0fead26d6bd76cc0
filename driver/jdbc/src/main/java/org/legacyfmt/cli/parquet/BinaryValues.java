package org.legacyfmt.cli.parquet;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Text, bytes, UUIDs and wide decimals. An entry of a source's dictionary is looked up once, however many rows have it. */
final class BinaryValues implements PageValues {
    private final UnitScale scale;
    private final boolean isDecimal;

    /** The bytes before each plain value: its length, unless all have the same. */
    private final int prefix;

    private final PageBuffer plain = new PageBuffer();

    /** For each value of the page, its index in the dictionary or else where it starts among the plain values. */
    private int[] places = new int[0];

    private int size;

    private final BinaryDictionary dictionary;
    private boolean usesDictionary = true;
    private long seen;

    private @Nullable FlatVector sourceDictionary;

    /** For each entry of the source's dictionary, its index in ours plus one. */
    private int[] translated = new int[0];

    BinaryValues(ParquetField field, boolean isFixed, UnitScale scale) {
        this.scale = scale;
        isDecimal = field.type().kind() == Kind.DECIMAL;
        prefix = isFixed ? 0 : Integer.BYTES;
        dictionary = new BinaryDictionary(isFixed);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void add(FlatVector vector, int[] rows, int count, boolean isDictionary) {
        if (size + count > places.length) {
            places = Arrays.copyOf(places, PageValues.grown(size + count));
        }
        if (isDecimal) {
            BytesVector digits = twosComplement(vector, rows, count);
            addBytes(digits, IntStream.range(0, count).toArray(), count);
        } else if (isDictionary && usesDictionary) {
            if (vector != sourceDictionary) {
                sourceDictionary = vector;
                translated = new int[vector.size()];
            }
            translate((BytesVector) vector, rows, count);
        } else {
            addBytes((BytesVector) vector, rows, count);
        }
        seen += count;
        judgeDictionary(false);
    }

    @Override
    public int pageBytes() {
        return usesDictionary ? size * Integer.BYTES : plain.size();
    }

    @Override
    public boolean writePage(PageBuffer page, Statistics<?> statistics) {
        if (size == 0) {
            return false;
        }
        judgeDictionary(true);
        if (usesDictionary) {
            page.writeIndices(places, size, dictionary.size());
            boundIndices(statistics);
        } else {
            page.write(plain.array(), 0, plain.size());
            boundPlain(statistics);
        }
        plain.clear();
        size = 0;
        return usesDictionary;
    }

    @Override
    public int writeDictionary(PageBuffer page) {
        page.write(dictionary.bytes(), 0, dictionary.byteCount());
        return dictionary.size();
    }

    private void translate(BytesVector source, int[] codes, int count) {
        for (int i = 0; i < count; i++) {
            int code = codes[i];
            if (translated[code] == 0) {
                translated[code] = 1 + dictionary.index(source.data(), source.starts()[code], source.ends()[code]);
            }
            places[size++] = translated[code] - 1;
        }
    }

    private void addBytes(BytesVector source, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            int start = source.starts()[rows[i]];
            int end = source.ends()[rows[i]];
            places[size++] =
                    usesDictionary ? dictionary.index(source.data(), start, end) : addPlain(source.data(), start, end);
        }
    }

    private int addPlain(byte[] data, int start, int end) {
        if (prefix > 0) {
            plain.writeInt(end - start);
        }
        plain.write(data, start, end - start);
        return plain.size() - (end - start);
    }

    /** On giving the dictionary up, the page's values so far become plain. */
    private void judgeDictionary(boolean isPageEnd) {
        if (usesDictionary && PageValues.isFutile(dictionary.size(), dictionary.byteCount(), seen, isPageEnd)) {
            usesDictionary = false;
            for (int i = 0; i < size; i++) {
                places[i] = addPlain(dictionary.bytes(), dictionary.start(places[i]), dictionary.end(places[i]));
            }
        }
    }

    private void boundIndices(Statistics<?> statistics) {
        boolean[] used = new boolean[dictionary.size()];
        for (int i = 0; i < size; i++) {
            used[places[i]] = true;
        }
        Extremes extremes = new Extremes(dictionary.bytes(), statistics);
        for (int entry = 0; entry < used.length; entry++) {
            if (used[entry]) {
                extremes.add(dictionary.start(entry), dictionary.end(entry));
            }
        }
        extremes.finish();
    }

    private void boundPlain(Statistics<?> statistics) {
        Extremes extremes = new Extremes(plain.array(), statistics);
        for (int i = 0; i < size; i++) {
            extremes.add(places[i], i + 1 < size ? places[i + 1] - prefix : plain.size());
        }
        extremes.finish();
    }

    private BytesVector twosComplement(FlatVector vector, int[] rows, int count) {
        VectorBuilder digits = new VectorBuilder(DataType.VARBINARY, count);
        byte[] fixed = new byte[ParquetField.FIXED_BYTES];
        for (int i = 0; i < count; i++) {
            BigInteger units = scale.toBigInteger(vector, rows[i]);
            byte[] shortest = units.toByteArray();
            Arrays.fill(fixed, (byte) (units.signum() < 0 ? -1 : 0));
            System.arraycopy(shortest, 0, fixed, fixed.length - shortest.length, shortest.length);
            digits.appendBytes(fixed, 0, fixed.length);
        }
        return (BytesVector) digits.build();
    }

    /** Finds the least and the greatest of some values in one array, and gives the statistics only those. */
    private final class Extremes {
        private final byte[] data;
        private final Statistics<?> statistics;
        private int leastStart = -1;
        private int leastEnd;
        private int greatestStart;
        private int greatestEnd;

        Extremes(byte[] data, Statistics<?> statistics) {
            this.data = data;
            this.statistics = statistics;
        }

        void add(int start, int end) {
            boolean isFirst = leastStart < 0;
            if (isFirst || compare(start, end, leastStart, leastEnd) < 0) {
                leastStart = start;
                leastEnd = end;
            }
            if (isFirst || compare(start, end, greatestStart, greatestEnd) > 0) {
                greatestStart = start;
                greatestEnd = end;
            }
        }

        void finish() {
            statistics.updateStats(Binary.fromConstantByteArray(Arrays.copyOfRange(data, leastStart, leastEnd)));
            statistics.updateStats(Binary.fromConstantByteArray(Arrays.copyOfRange(data, greatestStart, greatestEnd)));
        }

        /** Bytes are unsigned, but for a decimal's first. */
        private int compare(int start, int end, int otherStart, int otherEnd) {
            return isDecimal && data[start] != data[otherStart]
                    ? Byte.compare(data[start], data[otherStart])
                    : Arrays.compareUnsigned(data, start, end, data, otherStart, otherEnd);
        }
    }
}
