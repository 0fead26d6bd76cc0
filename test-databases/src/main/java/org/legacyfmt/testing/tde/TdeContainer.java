package org.legacyfmt.testing.tde;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes streams as they come, and the tree of directories that names them at the end. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer comes from ByteBuffer.allocate.
final class TdeContainer implements AutoCloseable {
    private static final byte[] SIGNATURE = HexFormat.of().parseHex("20020162a01eab07");
    private static final int ALIGNMENT = 16;

    private final RandomAccessFile file;
    private final TreeNode root = new TreeNode();
    private long end = 2 * ALIGNMENT;

    private static final class TreeNode {
        final Map<String, TreeNode> children = new TreeMap<>();
        byte[] stream = {};
    }

    TdeContainer(Path path) {
        try {
            file = new RandomAccessFile(path.toFile(), "rw");
            file.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves a hole, which takes no room on most file systems. */
    void skip(long bytes) {
        end += bytes;
    }

    /** Adds a stream that is a hole of {@code zeros} bytes and then the given ones. */
    void put(List<String> path, long zeros, byte[] bytes) {
        TreeNode node = root;
        for (String name : path) {
            node = node.children.computeIfAbsent(name, unused -> new TreeNode());
        }
        byte[] range = append(zeros, bytes);
        node.stream = buffer(26).putInt(0x7812CAF0).put(range).put((byte) 1).array();
    }

    @Override
    public void close() {
        try (file) {
            byte[] range = append(root);
            file.seek(0);
            file.write(buffer(28).put(SIGNATURE).putInt(2).put(range).array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ByteBuffer buffer(long bytes) {
        return ByteBuffer.allocate(Math.toIntExact(bytes)).order(LITTLE_ENDIAN);
    }

    private byte[] append(TreeNode node) {
        if (node.children.isEmpty()) {
            return append(0, node.stream);
        }
        ByteBuffer directory = buffer(8L
                + node.children.keySet().stream()
                        .mapToInt(name -> 22 + 2 * name.length())
                        .sum());
        directory.putInt(0x7812CAF1).putInt(node.children.size());
        node.children.forEach((name, child) -> directory
                .putInt(name.length() + 1)
                .put((name + '\0').getBytes(UTF_16LE))
                .put(append(child)));
        return append(0, directory.array());
    }

    private byte[] append(long zeros, byte[] bytes) {
        long start = end + Math.floorMod(-end, ALIGNMENT);
        end = start + zeros + bytes.length;
        try {
            file.seek(start + zeros);
            file.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return buffer(16).putLong(start).putLong(end).array();
    }
}
