package org.legacyfmt.testing.sqlite1;

import static com.google.common.base.Preconditions.checkState;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes a GDBM file: the header, the records as they come, then the buckets and the directory. These hold what GDBM's
 * own would after the same insertions, but lie elsewhere, since there is no free space to reuse.
 */
public final class GdbmWriter implements AutoCloseable {
    private static final int HASH_BITS = 31;
    private static final int EMPTY_SLOT = -1;
    private static final int NUMSYNC_HEADER_SIZE = 32;

    private record Bucket(long address, int bits) {}

    private final Path path;
    private final GdbmStyle style;
    private final FileOutputStream file;
    private final OutputStream out;
    private final HashBins elements;
    private final List<Bucket> buckets = new ArrayList<>();
    private long position;

    public GdbmWriter(Path path, GdbmStyle style) {
        this.path = path;
        this.style = style;
        this.elements = new HashBins(path + ".elements");
        try {
            this.file = new FileOutputStream(path.toFile());
            this.out = new BufferedOutputStream(file, 1 << 16);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(new byte[style.blockSize()]);
    }

    /** Adds a record, whose key must be new. */
    public GdbmWriter put(byte[] key, byte[] data) {
        int hash = style.hash(key);
        ByteBuffer element = buffer(style.elementSize()).putInt(hash).put(Arrays.copyOf(key, Integer.BYTES));
        putAddress(element, position);
        elements.add(hash, bytes(element.putInt(key.length).putInt(data.length)));
        write(key);
        write(data);
        return this;
    }

    /** Leaves a hole, which takes no disk space, so that later records can lie beyond 2 GiB. */
    public GdbmWriter skip(long length) {
        position += length;
        try {
            out.flush();
            file.getChannel().position(position);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    @Override
    public void close() {
        writeBins(0, 0);
        int initialBits = Integer.numberOfTrailingZeros(style.blockSize() / addressSize());
        int bits = Math.max(
                initialBits, buckets.stream().mapToInt(Bucket::bits).max().orElseThrow());
        long directory = position;
        for (Bucket bucket : buckets) {
            ByteBuffer address = buffer(addressSize());
            putAddress(address, bucket.address());
            byte[] entry = bytes(address);
            for (int i = 0; i < 1 << (bits - bucket.bits()); i++) {
                write(entry);
            }
        }
        // GDBM wants whole blocks, and refuses a file that ends with its directory.
        write(new byte[style.blockSize() - (int) (position % style.blockSize())]);
        try (out) {
            out.flush();
            file.getChannel().position(0);
            out.write(header(directory, bits));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] header(long directory, int bits) {
        ByteBuffer header =
                buffer(style.blockSize()).putInt(style.magicNumber()).putInt(style.blockSize());
        putAddress(header, directory);
        header.putInt(addressSize() << bits).putInt(bits);
        header.putInt(style.blockSize()).putInt(style.bucketElements());
        putAddress(header, position);
        int freeList = header.position() + (style.magic() == GdbmStyle.Magic.NUMSYNC ? NUMSYNC_HEADER_SIZE : 0);
        int room = style.blockSize() - freeList - 2 * Integer.BYTES - addressSize();
        return bytes(header.putInt(freeList, room / style.layout().availSize()));
    }

    /** Splits a prefix of hashes for as long as it overflows a bucket, loading no more than one large bin. */
    private void writeBins(int firstBin, int bits) {
        int endBin = firstBin + (HashBins.COUNT >> bits);
        if (bits < HashBins.BITS && elements.count(firstBin, endBin) > style.bucketElements()) {
            writeBins(firstBin, bits + 1);
            writeBins((firstBin + endBin) / 2, bits + 1);
            return;
        }
        List<byte[]> loaded = new ArrayList<>();
        for (int bin = firstBin; bin < endBin; bin++) {
            loaded.addAll(elements.drain(bin));
        }
        writeBuckets(loaded, bits);
    }

    private void writeBuckets(List<byte[]> members, int bits) {
        if (members.size() <= style.bucketElements()) {
            buckets.add(new Bucket(position, bits));
            write(bucket(members, bits));
            return;
        }
        checkState(bits < HASH_BITS, "More keys of %s share one hash than a bucket holds", path);
        List<List<byte[]>> halves = List.of(new ArrayList<>(), new ArrayList<>());
        members.forEach(element ->
                halves.get((hashOf(element) >>> (HASH_BITS - 1 - bits)) & 1).add(element));
        halves.forEach(half -> writeBuckets(half, bits + 1));
    }

    private byte[] bucket(List<byte[]> members, int bits) {
        byte[][] slots = new byte[style.bucketElements()][];
        for (byte[] element : members) {
            int slot = hashOf(element) % slots.length;
            while (slots[slot] != null) {
                slot = (slot + 1) % slots.length;
            }
            slots[slot] = element;
        }
        byte[] empty = bytes(buffer(style.elementSize()).putInt(EMPTY_SLOT));
        ByteBuffer bucket = buffer(style.blockSize()).position(style.layout().bucketFields());
        bucket.putInt(bits).putInt(members.size());
        for (byte[] element : slots) {
            bucket.put(element == null ? empty : element);
        }
        return bytes(bucket);
    }

    private int hashOf(byte[] element) {
        return ByteBuffer.wrap(element).order(style.order()).getInt();
    }

    private void putAddress(ByteBuffer target, long address) {
        if (addressSize() == Long.BYTES) {
            target.putLong(address);
        } else {
            target.putInt(Math.toIntExact(address));
        }
    }

    private int addressSize() {
        return style.layout().addressSize();
    }

    private ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(style.order());
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.get(0, bytes);
        return bytes;
    }

    private void write(byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        position += bytes.length;
    }
}
