package org.legacyfmt.cli.parquet;

import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;

/** Booleans, integers and floats, each held as the bits that Parquet stores. */
final class NumberValues implements PageValues {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final PrimitiveTypeName storage;
    private final UnitScale scale;
    private final int width;
    private long[] values = new long[0];
    private int[] indices = new int[0];
    private int size;

    private boolean usesDictionary;
    private long seen;
    private long[] entries = new long[64];
    private int entryCount;

    /** Linear probing. A slot has an entry's index plus one. */
    private int[] slots = new int[4 * entries.length];

    NumberValues(PrimitiveTypeName storage, UnitScale scale) {
        this.storage = storage;
        this.scale = scale;
        width = storage == PrimitiveTypeName.INT64 || storage == PrimitiveTypeName.DOUBLE ? Long.BYTES : Integer.BYTES;
        usesDictionary = storage != PrimitiveTypeName.BOOLEAN;
    }

    @Override
    public void add(FlatVector vector, int[] rows, int count, boolean isDictionary) {
        if (size + count > values.length) {
            values = Arrays.copyOf(values, PageValues.grown(size + count));
            indices = Arrays.copyOf(indices, values.length);
        }
        if (vector instanceof DoubleVector doubles) {
            addFloats(doubles.values(), rows, count);
        } else {
            scale.toLongs(vector, rows, count, values, size);
        }
        if (usesDictionary) {
            index(size, size + count);
            seen += count;
            usesDictionary = !PageValues.isFutile(entryCount, entryCount * width, seen, false);
        }
        size += count;
    }

    @Override
    public int pageBytes() {
        return size * width;
    }

    @Override
    public boolean writePage(PageBuffer page, Statistics<?> statistics) {
        if (size == 0) {
            return false;
        }
        usesDictionary &= !PageValues.isFutile(entryCount, entryCount * width, seen, true);
        if (storage == PrimitiveTypeName.BOOLEAN) {
            for (int i = 0; i < size; i++) {
                indices[i] = values[i] == 0 ? 0 : 1;
            }
            page.writePacked(indices, 0, size, 1);
        } else if (usesDictionary) {
            page.writeIndices(indices, size, entryCount);
        } else {
            page.writePlain(values, size, width);
        }
        if (storage == PrimitiveTypeName.FLOAT || storage == PrimitiveTypeName.DOUBLE) {
            boundFloats(statistics);
        } else {
            boundIntegers(statistics);
        }
        size = 0;
        return usesDictionary;
    }

    @Override
    public int writeDictionary(PageBuffer page) {
        page.writePlain(entries, entryCount, width);
        return entryCount;
    }

    private void addFloats(double[] source, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            double value = source[rows[i]];
            values[size + i] =
                    width == Long.BYTES ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value);
        }
    }

    private void index(int from, int to) {
        for (int i = from; i < to; i++) {
            int slot = find(values[i]);
            indices[i] = slots[slot] == 0 ? insert(values[i], slot) : slots[slot] - 1;
        }
    }

    private int find(long value) {
        int mask = slots.length - 1;
        int slot = (int) ((value * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && entries[slots[slot] - 1] != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int insert(long value, int slot) {
        entries[entryCount++] = value;
        slots[slot] = entryCount;
        if (entryCount == entries.length) {
            entries = Arrays.copyOf(entries, 2 * entryCount);
            slots = new int[4 * entries.length];
            for (int entry = 0; entry < entryCount; entry++) {
                slots[find(entries[entry])] = entry + 1;
            }
        }
        return entryCount - 1;
    }

    private void boundIntegers(Statistics<?> statistics) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        reportInteger(least, statistics);
        reportInteger(greatest, statistics);
    }

    private void reportInteger(long value, Statistics<?> statistics) {
        switch (storage) {
            case BOOLEAN -> statistics.updateStats(value != 0);
            case INT32 -> statistics.updateStats(Math.toIntExact(value));
            default -> statistics.updateStats(value);
        }
    }

    /** The statistics hear of each NaN, as they count them and then tell readers not to trust the bounds. */
    private void boundFloats(Statistics<?> statistics) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < size; i++) {
            double value =
                    width == Long.BYTES ? Double.longBitsToDouble(values[i]) : Float.intBitsToFloat((int) values[i]);
            if (Double.isNaN(value)) {
                reportFloat(value, statistics);
            } else if (value <= least || value >= greatest) {
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        if (least <= greatest) {
            reportFloat(least, statistics);
            reportFloat(greatest, statistics);
        }
    }

    private void reportFloat(double value, Statistics<?> statistics) {
        if (width == Long.BYTES) {
            statistics.updateStats(value);
        } else {
            statistics.updateStats((float) value);
        }
    }
}
