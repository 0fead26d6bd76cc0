package org.legacyfmt.testing.q;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import net.jpountz.lz4.LZ4Factory;

/** How files are compressed, as in q's {@code .z.zd}. A block that does not shrink is stored as it is. */
public record Compression(int blockSize, int algorithm, int level) {
    /** Plain files, without a container. */
    public static final Compression NONE = new Compression(0, 0, 0);

    public static final Compression STORED = new Compression(1 << 17, 0, 0);
    public static final Compression IPC = new Compression(1 << 17, 1, 0);
    public static final Compression GZIP = new Compression(1 << 17, 2, 6);
    public static final Compression SNAPPY = new Compression(1 << 17, 3, 0);
    /** The quick compressor. With a level above 0 it is the thorough one, as in q. */
    public static final Compression LZ4 = new Compression(1 << 17, 4, 0);

    public static final Compression ZSTD = new Compression(1 << 17, 5, 3);

    private static final int FORMAT_VERSION = 3;

    public static List<Compression> algorithms() {
        return List.of(STORED, IPC, GZIP, SNAPPY, LZ4, ZSTD);
    }

    public Compression withBlockSize(int bytes) {
        return new Compression(bytes, algorithm, level);
    }

    /** Replaces a plain file by its compressed form. */
    public void apply(Path file) {
        if (blockSize == 0) {
            return;
        }
        Path packed = file.resolveSibling(file.getFileName() + "$");
        try {
            try (InputStream in = Files.newInputStream(file)) {
                pack(in, packed);
            }
            Files.move(packed, file, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void pack(InputStream in, Path packed) throws IOException {
        ByteOutput out = new ByteOutput().bytes("kxzipped".getBytes(US_ASCII));
        ByteOutput entries = new ByteOutput();
        long length = 0;
        for (byte[] block = in.readNBytes(blockSize); block.length > 0; block = in.readNBytes(blockSize)) {
            byte[] shrunk = compress(block);
            boolean worthwhile = shrunk.length < (algorithm == IPC.algorithm ? block.length / 2 : block.length);
            byte[] stored = worthwhile ? shrunk : block;
            out.bytes(stored).spillIfFull(packed);
            entries.number(stored.length, Integer.BYTES).number(worthwhile ? algorithm : 0, Integer.BYTES);
            length += block.length;
        }
        long footer = out.size();
        out.number(FORMAT_VERSION, Integer.BYTES).octets(algorithm, level, 0, 0);
        out.number(length, Long.BYTES).number(footer, Long.BYTES).number(blockSize, Long.BYTES);
        out.bytes(entries.toArray())
                .number(entries.size() / Long.BYTES, Long.BYTES)
                .finish(packed);
    }

    private byte[] compress(byte[] block) throws IOException {
        LZ4Factory lz4 = LZ4Factory.safeInstance();
        return switch (algorithm) {
            case 0 -> block;
            case 1 -> IpcCompressor.compress(block);
            case 2 -> deflate(block);
            case 3 -> compressWith(new SnappyCompressor(), block);
            case 4 -> (level == 0 ? lz4.fastCompressor() : lz4.highCompressor(level)).compress(block);
            case 5 -> compressWith(new ZstdCompressor(), block);
            default -> throw new IllegalArgumentException("q has no algorithm " + algorithm);
        };
    }

    private byte[] deflate(byte[] block) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(level);
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
            out.write(block);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    private static byte[] compressWith(Compressor compressor, byte[] block) {
        byte[] out = new byte[compressor.maxCompressedLength(block.length)];
        return Arrays.copyOf(out, compressor.compress(block, 0, block.length, out, 0, out.length));
    }
}
