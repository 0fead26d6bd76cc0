package org.legacyfmt.q.storage;

import java.nio.file.Path;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.io.DataFile;

/** The heap that something read from a file may still take. It keeps a damaged or hostile file from exhausting it. */
final class Allowance {
    private static final int MAX_DEPTH = 200;

    private static final int BYTES_PER_VALUE = 48;

    private final Path file;
    private final String what;
    private final long limit;
    private long used;

    private Allowance(Path file, String what, long limit) {
        this.file = file;
        this.what = what;
        this.limit = Math.min(limit, DataFile.MAX_ARRAY);
    }

    /** The allowance for the items of one batch of a list column. */
    static Allowance forItems(Path file) {
        return new Allowance(file, "an item", Math.min(Heap.SIZE / 16, DataFile.MAX_ARRAY / 4));
    }

    static Allowance forSymbols(Path file) {
        return new Allowance(file, "its list of symbols", Heap.SIZE / 3);
    }

    static Allowance forLogIndex(Path file) {
        return new Allowance(file, "the index of its messages", Heap.SIZE / 8);
    }

    static void checkDepth(Path file, int depth) {
        if (depth > MAX_DEPTH) {
            throw FormatException.overLimit(file, "values are nested more than " + MAX_DEPTH + " deep");
        }
    }

    void take(long bytes) {
        if (bytes > limit - used) {
            throw FormatException.overLimit(
                    file, what + " needs more than " + (limit >> 20) + " MiB of memory; a larger heap allows more");
        }
        used += bytes;
    }

    /** Takes what one {@link Value} needs beside its elements. */
    void takeValue() {
        take(BYTES_PER_VALUE);
    }

    /** Takes what the elements need once they are decoded. Their count has been checked against the file. */
    void takeElements(QType type, long count) {
        take(type == QType.CHAR || type == QType.BYTE ? count : count * (type.width() + Long.BYTES));
    }
}
