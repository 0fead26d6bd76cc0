package org.legacyfmt.testing.hyper;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills the four areas of a column object: summary, dictionary, data of each row, and string heap. */
final class ColumnAreas {
    private static final int ALIGNMENT = 16;
    private static final int SLOT_BYTES = 16;
    private static final int LOOKUP_BYTES = 2048;

    private final HyperType type;
    private final List<@Nullable Object> cells;
    private final boolean hasNulls;
    private final LittleEndianOutput summary = new LittleEndianOutput();
    private final LittleEndianOutput dictionary = new LittleEndianOutput();
    private final LittleEndianOutput data = new LittleEndianOutput();
    private final LittleEndianOutput heap = new LittleEndianOutput();

    ColumnAreas(HyperType type, List<@Nullable Object> cells) {
        this.type = type;
        this.cells = cells;
        this.hasNulls = cells.stream().anyMatch(Objects::isNull);
    }

    static int entryBytes(HyperType type, boolean small) {
        if (small) {
            return Integer.BYTES;
        }
        return type.width == 0 ? Long.BYTES : type.width;
    }

    void single(Object value) {
        fullValue(data, value);
    }

    void truncate(Object min, Object max, int width) {
        summarize(min, max, 0);
        long base = ((Number) min).longValue() - (hasNulls ? 1 : 0);
        for (Object cell : cells) {
            data.number(cell == null ? 0 : ((Number) cell).longValue() - base, width);
        }
    }

    void dictionary(List<Object> sorted, int bits, boolean small) {
        int first = hasNulls ? 1 : 0;
        summarize(sorted.get(0), sorted.get(sorted.size() - 1), first + sorted.size());
        dictionary.number(-1, first * Integer.BYTES).zeros(first * (entryBytes(type, small) - Integer.BYTES));
        Map<Object, Integer> codes = new HashMap<>();
        for (Object value : sorted) {
            codes.put(ColumnEncoder.key(value), first + codes.size());
            entry(dictionary, value, small);
        }
        long pending = 0;
        int pendingBits = 0;
        for (Object cell : cells) {
            pending = pending << bits | (cell == null ? 0 : Objects.requireNonNull(codes.get(ColumnEncoder.key(cell))));
            pendingBits += bits;
            if (pendingBits >= Byte.SIZE) {
                data.number(pending, pendingBits / Byte.SIZE);
                pendingBits = 0;
            }
        }
        if (pendingBits > 0) {
            data.number(pending << (Byte.SIZE - pendingBits), 1);
        }
    }

    void uncompressed(Object min, Object max, boolean small) {
        summarize(min, max, 0);
        Object marker = hasNulls && type.width > 0 ? unusedValue() : null;
        if (marker != null) {
            summary.align(Math.min(type.width, Long.BYTES)).cell(marker, type.width);
        }
        for (Object cell : cells) {
            Object value = cell == null ? marker : cell;
            if (value == null) {
                data.number(-1, entryBytes(type, small));
            } else {
                entry(data, value, small);
            }
        }
    }

    byte[] toObject(int scheme) {
        int dictionaryStart = summary.align(ALIGNMENT).size();
        int dataStart = dictionaryStart + dictionary.align(ALIGNMENT).size();
        LittleEndianOutput object = new LittleEndianOutput()
                .number(cells.size(), Long.BYTES)
                .number(dictionaryStart, Long.BYTES)
                .number(dataStart, Long.BYTES)
                .number(scheme, Long.BYTES)
                .number((long) dataStart + data.align(ALIGNMENT).size(), Long.BYTES)
                .align(ALIGNMENT);
        List.of(summary, dictionary, data, heap).forEach(area -> object.bytes(area.toByteArray()));
        return object.align(ALIGNMENT).toByteArray();
    }

    /** The lookup table and the range of NULL rows, which only the engine uses, stay zero. */
    private void summarize(Object min, Object max, int domainSize) {
        fullValue(summary, min);
        fullValue(summary, max);
        summary.align(Integer.BYTES)
                .zeros(LOOKUP_BYTES * Math.max(type.width, 1) + 2 * Integer.BYTES)
                .number(domainSize, Integer.BYTES);
    }

    /** The lowest whole number that no row holds, so that the marker looks like an ordinary value. */
    private Object unusedValue() {
        Set<@Nullable Object> used = new HashSet<>(cells);
        for (long number = 0; ; number++) {
            Object candidate = number;
            if (type == HyperType.DOUBLE) {
                candidate = Double.doubleToLongBits((double) number);
            } else if (type.width > Long.BYTES) {
                candidate = BigInteger.valueOf(number);
            }
            if (!used.contains(candidate)) {
                return candidate;
            }
        }
    }

    private void fullValue(LittleEndianOutput area, Object cell) {
        if (!(cell instanceof byte[] string)) {
            area.cell(cell, type.width);
        } else if (string.length <= SLOT_BYTES - Integer.BYTES) {
            area.number(string.length, Integer.BYTES).bytes(string).align(SLOT_BYTES);
        } else {
            area.number(string.length, Long.BYTES).number(heap.size(), Long.BYTES);
            heap.bytes(string);
        }
    }

    private void entry(LittleEndianOutput area, Object cell, boolean small) {
        if (cell instanceof byte[] string) {
            int room = small ? 3 : Integer.BYTES;
            area.number(string.length, small ? 1 : Integer.BYTES);
            if (string.length <= room) {
                area.bytes(string).zeros(room - string.length);
            } else {
                area.number(heap.size(), room);
                heap.bytes(string);
            }
        } else if (small) {
            area.number(Float.floatToIntBits((float) Double.longBitsToDouble((Long) cell)), Float.BYTES);
        } else {
            area.cell(cell, type.width);
        }
    }
}
