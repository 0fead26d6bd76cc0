package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;

/**
 * The content of a file, compressed or not, seen through a moving window. Every access is checked against its length,
 * and only the blocks that are touched are expanded. For one thread.
 */
final class QFile implements AutoCloseable {
    private static final byte[] COMPRESSED = "kxzipped".getBytes(US_ASCII);
    private static final byte[] ENCRYPTED = "kxzippEd".getBytes(US_ASCII);
    private static final int MIN_READ = 4096;
    private static final int MAX_READ_AHEAD = 256 * 1024;
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private final RawFile raw;
    private final Path path;
    private final ReadContext context;
    private @Nullable BlockTable blocks;
    private byte[] buffer = {};
    private byte[] storedBlock = {};
    private byte[] window = {};
    private long windowStart;
    private int windowLength;
    private Block latest = Block.NONE;
    private Block previous = Block.NONE;

    /** All that is needed to open a file again without reading its footer. */
    record Source(FileStamp stamp, @Nullable BlockTable blocks) implements Cache.Entry {

        QFile open(ReadContext context) {
            return new QFile(this, context);
        }

        Path path() {
            return stamp.path();
        }

        @Override
        public long retainedBytes() {
            return ReadContext.KEY_BYTES + (blocks == null ? 0 : blocks.retainedBytes());
        }
    }

    private record Block(int number, byte[] bytes) implements Cache.Entry {
        static final Block NONE = new Block(-1, new byte[0]);

        @Override
        public long retainedBytes() {
            return bytes.length;
        }
    }

    private QFile(Source source, ReadContext context) {
        this(new RawFile(source.stamp(), false), source.path(), context);
        this.blocks = source.blocks();
    }

    private QFile(RawFile raw, Path path, ReadContext context) {
        this.raw = raw;
        this.path = path;
        this.context = context;
    }

    static QFile open(FileStamp stamp, ReadContext context) {
        QFile file = new Source(stamp, null).open(context);
        try {
            if (file.startsWith(ENCRYPTED)) {
                throw FormatException.unsupported(
                        stamp.path(), "it is encrypted, with a key that is not in the database");
            }
            if (file.startsWith(COMPRESSED)) {
                file.blocks = BlockTable.read(file.raw);
                file.windowLength = 0;
            }
            return file;
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Opens the stamped beginning of a plain file that may be appended to. Errors name {@code path}. */
    static QFile openGrowing(FileStamp stamp, Path path, ReadContext context) {
        return new QFile(new RawFile(stamp, true), path, context);
    }

    /** Opens a file that may be appended to unless it is compressed. */
    static QFile openAppendable(FileStamp stamp, ReadContext context) {
        boolean wrapped;
        try (QFile plain = openGrowing(stamp, stamp.path(), context)) {
            wrapped = plain.startsWith(COMPRESSED) || plain.startsWith(ENCRYPTED);
        }
        return wrapped ? openAgain(stamp, context) : openGrowing(stamp, stamp.path(), context);
    }

    /** Shows bytes that have already been read. It holds nothing open. */
    static QFile inMemory(Path path, byte[] content, ReadContext context) {
        QFile file =
                openGrowing(new FileStamp(path, null, content.length, FileTime.fromMillis(0), null), path, context);
        file.show(content, 0, content.length);
        return file;
    }

    /** Opens a file through the cache, for one that is opened for each split. */
    static QFile openAgain(FileStamp stamp, ReadContext context) {
        return context.cached(stamp, Source.class, () -> {
                    try (QFile file = open(stamp, context)) {
                        return file.source();
                    }
                })
                .open(context);
    }

    /** Whether a file that starts with these eight bytes is compressed or encrypted. */
    static boolean isWrapped(byte[] head) {
        return Arrays.equals(head, COMPRESSED) || Arrays.equals(head, ENCRYPTED);
    }

    Source source() {
        return new Source(raw.stamp(), blocks);
    }

    Path path() {
        return path;
    }

    long size() {
        return blocks == null ? raw.stamp().size() : blocks.length();
    }

    /** Brings the first bytes of a compressed file into the window without expanding all of their block, if it can. */
    void preloadStart(int length) {
        BlockTable table = blocks;
        if (table == null || table.length() < 2L * length) {
            return;
        }
        // No algorithm grows its input by a quarter.
        byte[] stored = new byte[Math.min(table.storedLength(0), length + length / 4)];
        raw.read(table.offsets()[0], stored, stored.length);
        BlockCodecs.expandStart(table.algorithms()[0], stored, length).ifPresent(start -> show(start, 0, length));
    }

    /** Brings a region into the window, and returns where in {@link #window()} it starts. */
    int load(long offset, int length) {
        long at = offset - windowStart;
        return at >= 0 && at <= windowLength - length ? (int) at : move(offset, length);
    }

    /** Valid until the next access, and not to be written to. */
    byte[] window() {
        return window;
    }

    ByteBuffer view(long offset, int length) {
        int at = load(offset, length);
        return ByteBuffer.wrap(window, at, length).slice().order(LITTLE_ENDIAN);
    }

    int unsignedByte(long offset) {
        int at = load(offset, 1);
        return window[at] & 0xff;
    }

    int int32(long offset) {
        int at = load(offset, Integer.BYTES);
        return (int) INT.get(window, at);
    }

    long int64(long offset) {
        int at = load(offset, Long.BYTES);
        return (long) LONG.get(window, at);
    }

    byte[] copy(long offset, int length) {
        checkRegion(offset, length, 1, "a value");
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int step = Math.min(length - done, MAX_READ_AHEAD);
            int at = load(offset + done, step);
            System.arraycopy(window, at, bytes, done, step);
            done += step;
        }
        return bytes;
    }

    boolean startsWith(byte[] prefix) {
        if (size() < prefix.length) {
            return false;
        }
        int at = load(0, prefix.length);
        return Arrays.equals(window, at, at + prefix.length, prefix, 0, prefix.length);
    }

    /** The offset of the first NUL from {@code offset} on, or -1 if there is none. */
    long findNul(long offset) {
        return findNul(offset, 1);
    }

    /** The offset of the {@code nth} NUL from {@code offset} on, counting from 1, or -1 if there are fewer. */
    long findNul(long offset, int nth) {
        int left = nth;
        for (long position = offset; position < size(); position = windowStart + windowLength) {
            int at = load(position, 1);
            for (byte[] bytes = window; at < windowLength; at++) {
                if (bytes[at] == 0 && --left == 0) {
                    return windowStart + at;
                }
            }
        }
        return -1;
    }

    /** Fails unless {@code count} elements of {@code width} bytes lie within the content. */
    void checkRegion(long offset, long count, int width, String what) {
        long room = size() - offset;
        if (offset < 0 || count < 0 || count > room || count * width > room) {
            String needed = width == 1 ? count + " bytes" : count + " elements of " + width + " bytes";
            throw damaged(offset, what + " needs " + needed + ", but the content ends at " + size());
        }
    }

    FormatException damaged(long offset, String cause) {
        return FormatException.damaged(path(), offset, blocks == null ? cause : cause + " (counted after expansion)");
    }

    @Override
    public void close() {
        raw.close();
    }

    private int move(long offset, int length) {
        checkRegion(offset, length, 1, "a value");
        context.cancellation().check();
        if (length == 0) {
            return 0;
        }
        BlockTable table = blocks;
        if (table == null) {
            readPlain(offset, length);
        } else {
            readBlocks(table, offset, length);
        }
        return (int) (offset - windowStart);
    }

    /** Reads further ahead the longer the accesses run forward, so that a lookup stays small and a scan is fast. */
    private void readPlain(long offset, int length) {
        boolean forward = offset >= windowStart && offset - windowStart <= 2L * windowLength;
        long ahead = forward ? Math.min(4L * windowLength, MAX_READ_AHEAD) : 0;
        int count = (int) Math.min(Math.max(Math.max(length, MIN_READ), ahead), size() - offset);
        reserve(count);
        raw.read(offset, buffer, count);
        show(buffer, offset, count);
    }

    private void readBlocks(BlockTable table, long offset, int length) {
        int number = (int) (offset / table.blockSize());
        int within = (int) (offset % table.blockSize());
        byte[] block = block(table, number);
        if (length <= block.length - within) {
            show(block, offset - within, block.length);
            return;
        }
        reserve(length);
        int done = block.length - within;
        System.arraycopy(block, within, buffer, 0, done);
        while (done < length) {
            block = block(table, ++number);
            int step = Math.min(length - done, block.length);
            System.arraycopy(block, 0, buffer, done, step);
            done += step;
        }
        show(buffer, offset, length);
    }

    /** Keeps two blocks at hand, since a value that straddles them is often read more than once. */
    private byte[] block(BlockTable table, int number) {
        if (latest.number() != number) {
            Block wanted = previous.number() == number
                    ? previous
                    : context.cached(raw.stamp(), number, Block.class, () -> expand(table, number));
            previous = latest;
            latest = wanted;
        }
        return latest.bytes();
    }

    private Block expand(BlockTable table, int number) {
        int length = table.storedLength(number);
        if (storedBlock.length < length) {
            storedBlock = new byte[length + length / 8];
        }
        raw.read(table.offsets()[number], storedBlock, length);
        return new Block(number, BlockCodecs.expand(path(), table, number, storedBlock));
    }

    private void reserve(int length) {
        windowLength = 0;
        if (buffer.length < length) {
            buffer = new byte[length];
        }
    }

    private void show(byte[] bytes, long start, int length) {
        window = bytes;
        windowStart = start;
        windowLength = length;
    }
}
