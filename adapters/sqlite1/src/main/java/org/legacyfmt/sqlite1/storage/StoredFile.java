package org.legacyfmt.sqlite1.storage;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.ParallelFor;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.OpenContext;

/**
 * A GDBM file as one statement sees it. Each read opens the file, makes sure that it is still the same version, and
 * closes it again. Thread-safe.
 */
public final class StoredFile implements AutoCloseable {
    private static final int MAX_RECORDS_MAPPED_IN_MEMORY = 1 << 20;

    private static final byte[] NO_BYTES = {};

    private final FileVersion version;
    private final OpenContext context;
    private final Cancellation cancellation;
    private final int maxRecordsMappedInMemory;
    private @Nullable RecordMap map;
    private @Nullable Path spill;

    public StoredFile(FileVersion version, OpenContext context, Cancellation cancellation) {
        this(version, context, cancellation, MAX_RECORDS_MAPPED_IN_MEMORY);
    }

    StoredFile(FileVersion version, OpenContext context, Cancellation cancellation, int maxRecordsMappedInMemory) {
        this.version = version;
        this.context = context;
        this.cancellation = cancellation;
        this.maxRecordsMappedInMemory = maxRecordsMappedInMemory;
    }

    public FileVersion version() {
        return version;
    }

    public Path path() {
        return version.path();
    }

    /** The byte order and layout, for people. */
    public String description() {
        return header().description();
    }

    /** Reads the buckets, but no record. */
    public long recordCount() {
        return version.isAbsent() ? 0 : histogram().total();
    }

    public int recordCount(int region) {
        return histogram().count(region);
    }

    /** The regions in which records start, in ascending order. */
    public List<Integer> regions() {
        if (version.isAbsent()) {
            return List.of();
        }
        RegionHistogram histogram = histogram();
        return IntStream.range(0, histogram.regions())
                .filter(region -> histogram.count(region) > 0)
                .boxed()
                .toList();
    }

    public Records read(int region) {
        return read(region, NO_BYTES);
    }

    private Records read(int region, byte[] spare) {
        cancellation.check();
        Elements elements = map().elements(region);
        return withFile(file -> Records.readTogether(file, elements, spare));
    }

    public void forEachRegion(Consumer<Records> visitor) {
        regions().forEach(region -> visitor.accept(read(region)));
    }

    /**
     * Reads the regions on several threads, in any order, and passes over the rest once they are no longer wanted. The
     * visitor must not keep the records, whose array is used again.
     */
    public void forEachRegionInParallel(BooleanSupplier isWanted, Consumer<Records> visitor) {
        List<Integer> regions = isWanted.getAsBoolean() ? regions() : List.of();
        Queue<byte[]> spares = new ConcurrentLinkedQueue<>();
        IntConsumer task = number -> {
            if (isWanted.getAsBoolean()) {
                Records records = read(regions.get(number), requireNonNullElse(spares.poll(), NO_BYTES));
                visitor.accept(records);
                spares.add(records.bytes());
            }
        };
        (regions.size() > 1 ? context.parallelFor() : ParallelFor.SERIAL).run(regions.size(), cancellation, task);
    }

    /** Finds the records that have these distinct keys, in the order in which a scan meets them. */
    public List<Element> find(Collection<byte[]> keys) {
        if (version.isAbsent()) {
            return List.of();
        }
        return withFile(file -> {
            List<Element> found = new ArrayList<>();
            for (byte[] key : keys) {
                cancellation.check();
                found.addAll(file.find(key));
            }
            found.sort(Comparator.comparingLong(Element::address));
            return found;
        });
    }

    public List<Element> findRows(Collection<Integer> rowKeys) {
        return find(rowKeys.stream()
                .map(key -> ByteBuffer.allocate(Integer.BYTES)
                        .order(header().order())
                        .putInt(key)
                        .array())
                .toList());
    }

    /** Reads records that were found by key, and that together are small. */
    public Records read(List<Element> elements) {
        return withFile(file -> Records.readEach(file, Elements.of(elements)));
    }

    @Override
    public synchronized void close() {
        map = null;
        deleteSpill();
    }

    private GdbmHeader header() {
        return version.remember(GdbmHeader.class, GdbmHeader.class, () -> withFile(GdbmFile::header));
    }

    private RegionHistogram histogram() {
        return version.remember(
                RegionHistogram.class,
                RegionHistogram.class,
                () -> withFile(file -> new RegionHistogram(file, cancellation)));
    }

    private synchronized RecordMap map() {
        if (map == null) {
            RegionHistogram histogram = histogram();
            map = histogram.total() > maxRecordsMappedInMemory
                    ? spillMap(histogram)
                    : context.cache()
                            .get(
                                    version,
                                    RecordMap.class,
                                    () -> withFile(file -> RecordMap.inMemory(file, histogram, cancellation)));
        }
        return map;
    }

    private RecordMap spillMap(RegionHistogram histogram) {
        deleteSpill();
        Path target = context.tempFolder().newFile();
        spill = target;
        return withFile(file -> RecordMap.spilled(file, histogram, target, cancellation));
    }

    private void deleteSpill() {
        Path target = spill;
        spill = null;
        if (target != null) {
            context.tempFolder().delete(target);
        }
    }

    private <T> T withFile(Function<GdbmFile, T> reader) {
        FileStamp stamp = version.stamp();
        try (DataFile file = DataFile.open(path())) {
            if (file.stamp().equals(stamp)) {
                T result = reader.apply(new GdbmFile(file));
                if (stamp.isCurrent()) {
                    return result;
                }
            }
        } catch (FormatException e) {
            // A file that is being written looks damaged.
            if (stamp.isCurrent()) {
                throw e;
            }
        }
        throw FormatException.changed(path());
    }
}
