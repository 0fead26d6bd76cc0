package org.legacyfmt.core.block;

import java.util.Arrays;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;

/** An unsigned number of 1 to 64 bits for each row. Those narrower than a byte fill it from its high end. */
public final class PackedCodes {
    private static final int CHUNK_ROWS = 2048;

    private final byte[] bytes;
    private final int offset;
    private final int bits;

    public PackedCodes(byte[] bytes, int offset, int bits) {
        this.bytes = bytes;
        this.offset = offset;
        this.bits = bits;
    }

    /** The largest code that the width allows, unsigned. */
    public long limit() {
        return -1L >>> (Long.SIZE - bits);
    }

    public int bits() {
        return bits;
    }

    /** Eight stored bytes, by their number. */
    long word(int index) {
        return LittleEndian.s64(bytes, offset + index * Long.BYTES);
    }

    public long retainedBytes() {
        return HeapCost.ofArray(bytes.length);
    }

    boolean liesIn(FlatVector vector) {
        return vector instanceof BytesVector strings && strings.data() == bytes;
    }

    /** The same codes without the rest of their object. */
    public PackedCodes detach(int rows) {
        return new PackedCodes(Arrays.copyOfRange(bytes, offset, offset + (rows * bits + 7) / Byte.SIZE), 0, bits);
    }

    public long get(int row) {
        return bits < Byte.SIZE
                ? narrow(row)
                : LittleEndian.unsigned(bytes, offset + row * (bits / Byte.SIZE), bits / Byte.SIZE);
    }

    /** Whether the first codes, which have at most 32 bits, are all below a bound. */
    public boolean allBelow(int bound, int rows) {
        if (bound > limit()) {
            return true;
        }
        int[] chunk = new int[Math.min(CHUNK_ROWS, rows)];
        int signs = 0;
        for (int first = 0; first < rows; first += CHUNK_ROWS) {
            int count = Math.min(CHUNK_ROWS, rows - first);
            read(new RowSelection(first, count, null), chunk);
            for (int i = 0; i < count; i++) {
                signs |= chunk[i] | (bound - 1 - chunk[i]);
            }
        }
        return signs >= 0;
    }

    /** Marks the rows whose code, of at least 8 bits, lies from {@code low} up to {@code high}, wrapping round. */
    public boolean[] within(long low, long high, int rows) {
        boolean[] marks = new boolean[rows];
        long[] chunk = new long[Math.min(CHUNK_ROWS, rows)];
        // Shifting by the sign bit turns an unsigned comparison into a signed one.
        long last = high - low + Long.MIN_VALUE;
        for (int first = 0; first < rows; first += CHUNK_ROWS) {
            int count = Math.min(CHUNK_ROWS, rows - first);
            read(new RowSelection(first, count, null), Long.MIN_VALUE - low, chunk);
            for (int i = 0; i < count; i++) {
                marks[first + i] = chunk[i] <= last;
            }
        }
        return marks;
    }

    /** Marks the rows that have a code, of at least 8 bits. */
    public boolean[] matching(long code, int rows) {
        return within(code, code, rows);
    }

    /** Reads codes of at most 32 bits. */
    public void read(RowSelection rows, int[] target) {
        int first = rows.first();
        int count = rows.count();
        int start = offset + first * bits / Byte.SIZE;
        int[] offsets = rows.offsets();
        if (offsets != null) {
            gather(first, offsets, count, target);
        } else if (bits == 8) {
            for (int i = 0; i < count; i++) {
                target[i] = LittleEndian.u8(bytes, start + i);
            }
        } else if (bits == 16) {
            for (int i = 0; i < count; i++) {
                target[i] = LittleEndian.u16(bytes, start + i * Short.BYTES);
            }
        } else if (bits == 32) {
            for (int i = 0; i < count; i++) {
                target[i] = LittleEndian.s32(bytes, start + i * Integer.BYTES);
            }
        } else {
            int done = first * bits % Byte.SIZE == 0 ? spread(start, count * bits / Byte.SIZE, target) : 0;
            for (int i = done; i < count; i++) {
                target[i] = narrow(first + i);
            }
        }
    }

    /** Reads codes of at least 8 bits, and adds {@code base} to each. */
    public void read(RowSelection rows, long base, long[] target) {
        int count = rows.count();
        int start = offset + rows.first() * (bits / Byte.SIZE);
        int[] offsets = rows.offsets();
        if (offsets != null) {
            gather(start, offsets, count, base, target);
        } else if (bits == 8) {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.u8(bytes, start + i);
            }
        } else if (bits == 16) {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.u16(bytes, start + i * Short.BYTES);
            }
        } else if (bits == 32) {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.u32(bytes, start + i * Integer.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.s64(bytes, start + i * Long.BYTES);
            }
        }
    }

    private void gather(int first, int[] offsets, int count, int[] target) {
        if (bits == 8) {
            for (int i = 0; i < count; i++) {
                target[i] = LittleEndian.u8(bytes, offset + first + offsets[i]);
            }
        } else if (bits == 16) {
            for (int i = 0; i < count; i++) {
                target[i] = LittleEndian.u16(bytes, offset + (first + offsets[i]) * Short.BYTES);
            }
        } else if (bits == 32) {
            for (int i = 0; i < count; i++) {
                target[i] = LittleEndian.s32(bytes, offset + (first + offsets[i]) * Integer.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = narrow(first + offsets[i]);
            }
        }
    }

    private void gather(int start, int[] offsets, int count, long base, long[] target) {
        if (bits == 8) {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.u8(bytes, start + offsets[i]);
            }
        } else if (bits == 16) {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.u16(bytes, start + offsets[i] * Short.BYTES);
            }
        } else if (bits == 32) {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.u32(bytes, start + offsets[i] * Integer.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = base + LittleEndian.s64(bytes, start + offsets[i] * Long.BYTES);
            }
        }
    }

    /** Splits whole bytes into narrow codes, and returns how many that gave. */
    private int spread(int start, int byteCount, int[] target) {
        if (bits == 4) {
            for (int i = 0; i < byteCount; i++) {
                int packed = bytes[start + i];
                target[2 * i] = packed >> 4 & 15;
                target[2 * i + 1] = packed & 15;
            }
        } else if (bits == 2) {
            for (int i = 0; i < byteCount; i++) {
                int packed = bytes[start + i];
                target[4 * i] = packed >> 6 & 3;
                target[4 * i + 1] = packed >> 4 & 3;
                target[4 * i + 2] = packed >> 2 & 3;
                target[4 * i + 3] = packed & 3;
            }
        } else {
            for (int i = 0; i < byteCount; i++) {
                int packed = bytes[start + i];
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    target[8 * i + bit] = packed >> (7 - bit) & 1;
                }
            }
        }
        return byteCount * Byte.SIZE / bits;
    }

    private int narrow(int row) {
        int position = row * bits;
        return bytes[offset + (position >>> 3)] >> (Byte.SIZE - bits - (position & 7)) & ((1 << bits) - 1);
    }
}
