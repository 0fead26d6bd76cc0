package org.legacyfmt.testing.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Writes a zip byte by byte, so that it can have the names and methods of Tableau, Windows and macOS. */
public final class PackageWriter {
    public static final int STORED = 0;
    public static final int DEFLATE = 8;
    public static final int DEFLATE64 = 9;

    private static final int LOCAL_HEADER = 0x04034b50;
    private static final int DIRECTORY_ENTRY = 0x02014b50;
    private static final int DIRECTORY_END = 0x06054b50;
    private static final int VERSION = 20;
    private static final int UTF8_FLAG = 1 << 11;

    private final ByteArrayOutputStream members = new ByteArrayOutputStream();
    private final ByteArrayOutputStream directory = new ByteArrayOutputStream();
    private int count;
    private int method = DEFLATE;
    private int flags = UTF8_FLAG;
    private Charset charset = UTF_8;

    /** The compression of the members that follow. Any other number is recorded over deflated bytes. */
    public PackageWriter method(int number) {
        method = number;
        return this;
    }

    /** Writes the names that follow in this character set, and does not say which it is. */
    public PackageWriter unmarkedNames(Charset names) {
        flags = 0;
        charset = names;
        return this;
    }

    public PackageWriter add(String name, String text) {
        return add(name, text.getBytes(UTF_8));
    }

    public PackageWriter add(String name, byte[] content) {
        byte[] nameBytes = name.getBytes(charset);
        byte[] packed = method == STORED ? content : deflate(content);
        CRC32 checksum = new CRC32();
        checksum.update(content);
        // The fields that a member's own header and its entry in the directory share.
        byte[] shared = buffer(26)
                .putShort((short) VERSION)
                .putShort((short) flags)
                .putShort((short) method)
                .putInt(0)
                .putInt((int) checksum.getValue())
                .putInt(packed.length)
                .putInt(content.length)
                .putShort((short) nameBytes.length)
                .array();
        directory.writeBytes(buffer(46)
                .putInt(DIRECTORY_ENTRY)
                .putShort((short) VERSION)
                .put(shared)
                .putInt(42, members.size())
                .array());
        directory.writeBytes(nameBytes);
        members.writeBytes(buffer(30).putInt(LOCAL_HEADER).put(shared).array());
        members.writeBytes(nameBytes);
        members.writeBytes(packed);
        count++;
        return this;
    }

    public byte[] bytes() {
        return buffer(members.size() + directory.size() + 22)
                .put(members.toByteArray())
                .put(directory.toByteArray())
                .putInt(DIRECTORY_END)
                .putInt(0)
                .putShort((short) count)
                .putShort((short) count)
                .putInt(directory.size())
                .putInt(members.size())
                .array();
    }

    /** Replaces any file there with a new one, as saving does. */
    public Path write(Path file) {
        try {
            Path draft = Files.write(file.resolveSibling(file.getFileName() + ".draft"), bytes());
            return Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deflate64 differs from Deflate only in its matches, so a stream without any is both. */
    private byte[] deflate(byte[] content) {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        deflater.setStrategy(method == DEFLATE64 ? Deflater.HUFFMAN_ONLY : Deflater.DEFAULT_STRATEGY);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream output = new DeflaterOutputStream(packed, deflater)) {
            output.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
