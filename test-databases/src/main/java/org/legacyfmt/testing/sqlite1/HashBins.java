package org.legacyfmt.testing.sqlite1;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.common.primitives.Ints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Groups entries by the top bits of their hash. Full bins move to scratch files, so a huge table needs little heap. */
final class HashBins {
    static final int BITS = 8;
    static final int COUNT = 1 << BITS;

    private static final int MAX_BUFFERED = 32 << 10;

    private final String scratchPrefix;
    private final ByteArrayOutputStream[] buffers = new ByteArrayOutputStream[COUNT];
    private final boolean[] spilled = new boolean[COUNT];
    private final int[] counts = new int[COUNT];

    HashBins(String scratchPrefix) {
        this.scratchPrefix = scratchPrefix;
        Arrays.setAll(buffers, bin -> new ByteArrayOutputStream());
    }

    void add(int hash, byte[] entry) {
        int bin = hash >>> (31 - BITS);
        counts[bin]++;
        buffers[bin].writeBytes(Ints.toByteArray(entry.length));
        buffers[bin].writeBytes(entry);
        if (buffers[bin].size() >= MAX_BUFFERED) {
            try {
                Files.write(scratch(bin), buffers[bin].toByteArray(), CREATE, APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            spilled[bin] = true;
            buffers[bin].reset();
        }
    }

    long count(int firstBin, int endBin) {
        return Arrays.stream(counts, firstBin, endBin).asLongStream().sum();
    }

    /** Takes out a bin's entries, in the order in which they were added. */
    List<byte[]> drain(int bin) {
        List<byte[]> entries = new ArrayList<>();
        if (spilled[bin]) {
            try {
                split(Files.readAllBytes(scratch(bin)), entries);
                Files.delete(scratch(bin));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        split(buffers[bin].toByteArray(), entries);
        return entries;
    }

    private static void split(byte[] bytes, List<byte[]> entries) {
        for (ByteBuffer source = ByteBuffer.wrap(bytes); source.hasRemaining(); ) {
            byte[] entry = new byte[source.getInt()];
            source.get(entry);
            entries.add(entry);
        }
    }

    private Path scratch(int bin) {
        return Path.of(scratchPrefix + bin);
    }
}
