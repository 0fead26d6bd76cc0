package org.legacyfmt.sqlite1.storage;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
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
    private static final int ENTRY_INTS = 4;
    private static final int ENTRY_SIZE = ENTRY_INTS * Integer.BYTES;
    private static final int BUFFERED_ENTRIES_WHEN_SPILLING = 1 << 19;

    /** An offset in a region has two such digits. */
    private static final int DIGIT_BITS = (Integer.numberOfTrailingZeros(RegionHistogram.REGION_SIZE) + 1) / 2;

    private final RegionHistogram histogram;
    private final @Nullable Path spill;
    private final long[] spillStarts;
    private final ByteBuffer[] buffers;

    private RecordMap(RegionHistogram histogram, @Nullable Path spill) {
        this.histogram = histogram;
        this.spill = spill;
        this.spillStarts = new long[histogram.regions() + 1];
        this.buffers = new ByteBuffer[histogram.regions()];
        int capacity =
                spill == null ? Integer.MAX_VALUE : Math.max(1, BUFFERED_ENTRIES_WHEN_SPILLING / histogram.regions());
        for (int region = 0; region < buffers.length; region++) {
            buffers[region] = ByteBuffer.allocate(Math.min(capacity, histogram.count(region)) * ENTRY_SIZE)
                    .order(ByteOrder.nativeOrder());
            spillStarts[region + 1] = spillStarts[region] + (long) histogram.count(region) * ENTRY_SIZE;
        }
    }

    static RecordMap inMemory(GdbmFile file, RegionHistogram histogram, Cancellation cancellation) {
        RecordMap map = new RecordMap(histogram, null);
        file.forEachElement(cancellation, element -> map.add(file, element));
        return map;
    }

    static RecordMap spilled(GdbmFile file, RegionHistogram histogram, Path spill, Cancellation cancellation) {
        RecordMap map = new RecordMap(histogram, spill);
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
    Elements elements(int region) {
        int[] entries = new int[histogram.count(region) * ENTRY_INTS];
        entries(region).order(ByteOrder.nativeOrder()).asIntBuffer().get(entries);
        long[] offsetsAndPositions = new long[histogram.count(region)];
        for (int i = 0; i < offsetsAndPositions.length; i++) {
            int position = i * ENTRY_INTS;
            offsetsAndPositions[i] = (long) entries[position] << Integer.SIZE | position;
        }
        offsetsAndPositions = sortByDigit(sortByDigit(offsetsAndPositions, Integer.SIZE), Integer.SIZE + DIGIT_BITS);
        long regionStart = (long) region * RegionHistogram.REGION_SIZE;
        Elements elements = new Elements(offsetsAndPositions.length);
        for (int i = 0; i < offsetsAndPositions.length; i++) {
            int at = (int) offsetsAndPositions[i];
            elements.set(i, regionStart + entries[at], entries[at + 1], entries[at + 2], entries[at + 3]);
        }
        return elements;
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
        int region = RegionHistogram.regionOf(element.address());
        if (!buffers[region].hasRemaining()) {
            throw FormatException.changed(file.data().path());
        }
        buffers[region]
                .putInt((int) (element.address() % RegionHistogram.REGION_SIZE))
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
