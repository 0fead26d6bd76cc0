package org.legacyfmt.hyper.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.vector.BytesVector;

/**
 * Resolves the references to strings in a column object. Each is a length and then either the bytes, if they fit, or an
 * offset into the heap. The vectors point into the object.
 */
final class StringHeap {
    static final int SLOT_BYTES = 16;
    static final int MAX_SMALL_LENGTH = 0xFF;

    private final byte[] bytes;
    private final int heap;
    private final boolean text;
    private final Place place;

    StringHeap(byte[] bytes, int heap, boolean text, Place place) {
        this.bytes = bytes;
        this.heap = heap;
        this.text = text;
        this.place = place;
    }

    /** A u32 length, then up to 12 bytes or, at offset 8, a u64. */
    BytesVector slot(int at) {
        long length = LittleEndian.u32(bytes, at);
        int start = length <= SLOT_BYTES - Integer.BYTES
                ? at + Integer.BYTES
                : locate(LittleEndian.s64(bytes, at + Long.BYTES), length);
        int end = start + (int) length;
        checkText(!text || StoredText.isUtf8(bytes, start, end));
        return new BytesVector(bytes, new int[] {start}, new int[] {end}, null, 1);
    }

    /** A u32 length and four bytes each, or, if small, a u8 length and three bytes. */
    BytesVector entries(int offset, int count, boolean small, boolean @Nullable [] nulls) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        int width = small ? Integer.BYTES : Long.BYTES;
        int lengthBytes = small ? 1 : Integer.BYTES;
        int heapEnd = heap;
        for (int i = 0, at = offset; i < count; i++, at += width) {
            if (nulls != null && nulls[i]) {
                continue;
            }
            long word = LittleEndian.u32(bytes, at);
            long length = small ? word & 0xFF : word;
            long rest = small ? word >>> Byte.SIZE : LittleEndian.u32(bytes, at + Integer.BYTES);
            if (length <= width - lengthBytes) {
                starts[i] = at + lengthBytes;
                ends[i] = starts[i] + (int) length;
                checkText(!text || (rest & 0x80808080L) == 0 || StoredText.isUtf8(bytes, starts[i], ends[i]));
            } else {
                starts[i] = locate(rest, length);
                ends[i] = starts[i] + (int) length;
                heapEnd = Math.max(heapEnd, ends[i]);
            }
        }
        if (text) {
            checkHeapText(starts, ends, heapEnd);
        }
        return new BytesVector(bytes, starts, ends, nulls, count);
    }

    /** Strings may overlap, so the heap is checked once, and then that no string starts or ends within a character. */
    private void checkHeapText(int[] starts, int[] ends, int heapEnd) {
        if (StoredText.asciiEnd(bytes, heap, heapEnd) == heapEnd) {
            return;
        }
        checkText(StoredText.isUtf8(bytes, heap, heapEnd));
        for (int i = 0; i < starts.length; i++) {
            if (ends[i] > heap) {
                checkText(!isContinuation(starts[i]) && (ends[i] == heapEnd || !isContinuation(ends[i])));
            }
        }
    }

    private boolean isContinuation(int at) {
        return StoredText.isContinuation(bytes[at]);
    }

    private int locate(long offset, long length) {
        if (offset < 0 || offset > bytes.length - heap - length) {
            throw place.damaged("a string of " + length + " bytes lies outside its heap of " + (bytes.length - heap));
        }
        return heap + (int) offset;
    }

    private void checkText(boolean wellFormed) {
        if (!wellFormed) {
            throw place.damaged("it holds text that is not UTF-8");
        }
    }
}
