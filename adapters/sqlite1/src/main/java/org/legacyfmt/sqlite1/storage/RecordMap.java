package org.legacyfmt.sqlite1.storage;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.DataFile;

/**
 * A file's elements, grouped by the region in which their records start. A large file's map lies in a temporary file,
 * so that a scan needs the same heap whatever the number of rows.
 *
 * <pre>each entry: offset in the region, hash, key size, data size</pre>
 */
final class RecordMap implements Cache.Entry {
    private static final int ENTRY_SIZE = 4 * Integer.BYTES;
    private static final int BUFFERED_ENTRIES_WHEN_SPILLING = 1 << 19;

    /** An offset in a region has two such digits. */
    private static final int DIGIT_BITS = (Integer.numberOfTrailingZeros(Census.REGION_SIZE) + 1) / 2;

    private final Census census;
    private final @Nullable Path spill;
    private final long[] spillStarts;
    private final ByteBuffer[] buffers;

    private RecordMap(Census census, @Nullable Path spill) {
        this.census = census;
        this.spill = spill;
        this.spillStarts = new long[census.regions() + 1];
        this.buffers = new ByteBuffer[census.regions()];
        int capacity =
                spill == null ? Integer.MAX_VALUE : Math.max(1, BUFFERED_ENTRIES_WHEN_SPILLING / census.regions());
        for (int region = 0; region < buffers.length; region++) {
            buffers[region] = ByteBuffer.allocate(Math.min(capacity, census.count(region)) * ENTRY_SIZE);
            spillStarts[region + 1] = spillStarts[region] + (long) census.count(region) * ENTRY_SIZE;
        }
    }

    static RecordMap inMemory(GdbmFile file, Census census, Cancellation cancellation) {
        RecordMap map = new RecordMap(census, null);
        file.forEachElement(cancellation, element -> map.add(file, element));
        return map;
    }

    static RecordMap spilled(GdbmFile file, Census census, Path spill, Cancellation cancellation) {
        RecordMap map = new RecordMap(census, spill);
        long[] positions = map.spillStarts.clone();
        try (FileChannel channel = FileChannel.open(spill, WRITE)) {
            file.forEachElement(cancellation, element -> {
                int region = map.add(file, element);
                ByteBuffer buffer = map.buffers[region];
                if (!buffer.hasRemaining() || positions[region] + buffer.position() == map.spillStarts[region + 1]) {
                    positions[region] = flush(buffer, channel, positions[region]);
                }
            });
        } catch (IOException | UncheckedIOException e) {
            throw new FormatException(Fault.UNREADABLE, "Cannot write to " + spill + " (option tempDirectory)", e);
        }
        Arrays.fill(map.buffers, ByteBuffer.allocate(0));
        return map;
    }

    /** A region's elements in the order of their addresses. */
    List<Element> elements(int region) {
        ByteBuffer entries = entries(region);
        long[] offsetsAndPositions = new long[census.count(region)];
        for (int i = 0; i < offsetsAndPositions.length; i++) {
            int position = i * ENTRY_SIZE;
            offsetsAndPositions[i] = (long) entries.getInt(position) << Integer.SIZE | position;
        }
        offsetsAndPositions = sortByDigit(sortByDigit(offsetsAndPositions, Integer.SIZE), Integer.SIZE + DIGIT_BITS);
        long regionStart = (long) region * Census.REGION_SIZE;
        Element[] elements = new Element[offsetsAndPositions.length];
        for (int i = 0; i < elements.length; i++) {
            entries.position((int) offsetsAndPositions[i]);
            elements[i] =
                    new Element(regionStart + entries.getInt(), entries.getInt(), entries.getInt(), entries.getInt());
        }
        return Arrays.asList(elements);
    }

    @Override
    public long retainedBytes() {
        return Arrays.stream(buffers).mapToLong(ByteBuffer::capacity).sum();
    }

    private ByteBuffer entries(int region) {
        if (spill == null) {
            return ByteBuffer.wrap(buffers[region].array());
        }
        try (DataFile file = DataFile.open(spill)) {
            long start = spillStarts[region];
            return ByteBuffer.wrap(file.readBytes(start, spillStarts[region + 1] - start, "the record map"));
        }
    }

    private int add(GdbmFile file, Element element) {
        int region = Census.regionOf(element.address());
        if (!buffers[region].hasRemaining()) {
            throw FormatException.changed(file.data().path());
        }
        buffers[region]
                .putInt((int) (element.address() % Census.REGION_SIZE))
                .putInt(element.hash())
                .putInt(element.keySize())
                .putInt(element.dataSize());
        return region;
    }

    /** One pass of a radix sort. Sorting by comparison would take a quarter of a scan's time. */
    private static long[] sortByDigit(long[] values, int shift) {
        int mask = (1 << DIGIT_BITS) - 1;
        int[] starts = new int[mask + 2];
        for (long value : values) {
            starts[((int) (value >>> shift) & mask) + 1]++;
        }
        for (int digit = 1; digit <= mask; digit++) {
            starts[digit] += starts[digit - 1];
        }
        long[] sorted = new long[values.length];
        for (long value : values) {
            sorted[starts[(int) (value >>> shift) & mask]++] = value;
        }
        return sorted;
    }

    private static long flush(ByteBuffer buffer, FileChannel channel, long position) {
        buffer.flip();
        try {
            while (buffer.hasRemaining()) {
                channel.write(buffer, position + buffer.position());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        long end = position + buffer.limit();
        buffer.clear();
        return end;
    }
}
