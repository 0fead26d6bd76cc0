package org.legacyfmt.cli.parquet;

import java.util.Arrays;

/** Numbers distinct byte strings in the order in which they come, and holds them as a dictionary page has them. */
final class BinaryDictionary {
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final boolean isFixed;
    private final PageBuffer entries = new PageBuffer();
    private int[] ends = new int[64];
    private int[] hashes = new int[ends.length];
    private int size;

    /** Linear probing. A slot has an entry's index plus one. */
    private int[] slots = new int[4 * ends.length];

    /** Entries of a fixed length do not have it before them. */
    BinaryDictionary(boolean isFixed) {
        this.isFixed = isFixed;
    }

    int size() {
        return size;
    }

    byte[] bytes() {
        return entries.array();
    }

    int byteCount() {
        return entries.size();
    }

    int start(int entry) {
        return (entry == 0 ? 0 : ends[entry - 1]) + (isFixed ? 0 : Integer.BYTES);
    }

    int end(int entry) {
        return ends[entry];
    }

    /** The index of a value, which is added if it is new. */
    int index(byte[] data, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = (hash + data[i]) * GOLDEN_RATIO;
        }
        int slot = firstSlot(hash);
        for (; slots[slot] != 0; slot = nextSlot(slot)) {
            int entry = slots[slot] - 1;
            if (hashes[entry] == hash && Arrays.equals(bytes(), start(entry), ends[entry], data, start, end)) {
                return entry;
            }
        }
        if (!isFixed) {
            entries.writeInt(end - start);
        }
        entries.write(data, start, end - start);
        ends[size] = entries.size();
        hashes[size] = hash;
        slots[slot] = ++size;
        if (size == ends.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        ends = Arrays.copyOf(ends, 2 * size);
        hashes = Arrays.copyOf(hashes, ends.length);
        slots = new int[4 * ends.length];
        for (int entry = 0; entry < size; entry++) {
            int slot = firstSlot(hashes[entry]);
            while (slots[slot] != 0) {
                slot = nextSlot(slot);
            }
            slots[slot] = entry + 1;
        }
    }

    private int firstSlot(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private int nextSlot(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
