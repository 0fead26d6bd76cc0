package org.legacyfmt.testing.tde;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Encodes a column's cells. It makes Tableau's choices, or with a {@code Random} any that the layout allows. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer comes from ByteBuffer.allocate.
final class CellEncoder {
    private static final int HEADER_BYTES = 32;
    private static final long FILLER = 0xDEADBEEFL;

    private final long[] cells;
    private final int width;
    private final long mask;
    private final @Nullable Random random;
    private final int blockRows;

    CellEncoder(long[] cells, int width, @Nullable Random random) {
        this.cells = cells;
        this.width = width;
        this.mask = mask(width);
        this.random = random;
        this.blockRows = random == null || random.nextBoolean() ? 1024 : 8 * random.nextInt(1, 200);
    }

    static long mask(int width) {
        return -1L >>> (Long.SIZE - Byte.SIZE * width);
    }

    static void put(ByteBuffer target, long value, int width) {
        for (int i = 0; i < width; i++) {
            target.put((byte) (value >>> (i * Byte.SIZE)));
        }
    }

    /** The encoding is named as in the catalog, and is empty for none. */
    byte[] encode(String encoding) {
        return switch (cells.length == 0 ? "" : encoding) {
            case "" -> plain();
            case "rle" -> runs();
            case "for" -> frame();
            case "delta" -> deltas();
            case "dict" -> dictionary();
            case "affine" -> affine();
            default -> throw new IllegalArgumentException(encoding);
        };
    }

    private byte[] plain() {
        ByteBuffer out = TdeContainer.buffer((long) cells.length * width);
        Arrays.stream(cells).forEach(cell -> put(out, cell, width));
        return out.array();
    }

    private byte[] runs() {
        int countWidth = random == null ? 2 : 1 << random.nextInt(4);
        long longest = mask(Math.min(countWidth, 4));
        IntStream.Builder builder = IntStream.builder();
        for (int row = 1, start = 0; row <= cells.length; row++) {
            if (row == cells.length || cells[row] != cells[start] || row - start > longest) {
                builder.add(row);
                start = row;
            }
        }
        int[] ends = builder.build().toArray();
        ByteBuffer out = TdeContainer.buffer(10 + (long) ends.length * (countWidth + width));
        out.putLong((long) cells.length * width).put((byte) countWidth).put((byte) width);
        int start = 0;
        for (int end : ends) {
            put(out, end - start - 1L, countWidth);
            put(out, cells[start], width);
            start = end;
        }
        return out.array();
    }

    /** The least cell is found with its sign, so that NULL tokens give the base -1, as they do in Tableau's files. */
    private byte[] frame() {
        long base = Arrays.stream(cells).map(this::signed).min().orElseThrow();
        return pack(0, base, new long[0], row -> cells[row] - base);
    }

    private byte[] deltas() {
        long least = IntStream.range(1, cells.length)
                .mapToLong(row -> signed(cells[row] - cells[row - 1]))
                .min()
                .orElse(0);
        return pack(1, least, new long[0], row -> row % blockRows == 0 ? 0 : cells[row] - cells[row - 1] - least);
    }

    private byte[] dictionary() {
        Map<Long, Integer> codes = new LinkedHashMap<>();
        Arrays.stream(cells).forEach(cell -> codes.putIfAbsent(cell, codes.size()));
        return pack(2, codes.size(), Longs.toArray(codes.keySet()), row -> requireNonNull(codes.get(cells[row])));
    }

    private byte[] affine() {
        long step = cells.length < 2 ? 0 : cells[1] - cells[0];
        checkArgument(
                IntStream.range(0, cells.length).allMatch(row -> ((cells[0] + row * step - cells[row]) & mask) == 0),
                "The cells are not evenly spaced");
        ByteBuffer out = header(HEADER_BYTES + Long.BYTES, 0, 3, 0, cells[0] & mask);
        return out.putLong(step & mask).array();
    }

    private byte[] pack(int algorithm, long parameter, long[] entries, IntToLongFunction code) {
        long used = IntStream.range(0, cells.length).mapToLong(code).reduce(0, (a, b) -> a | b) & mask;
        int needed = Long.SIZE - Long.numberOfLeadingZeros(used);
        int bits = random == null ? Math.max(1, needed) : random.nextBoolean() ? needed : random.nextInt(needed, 65);
        boolean delta = algorithm == 1;
        long blocks = (cells.length - 1L) / blockRows + 1;
        int start = HEADER_BYTES + entries.length * width + (random == null ? 0 : random.nextInt(9));
        long size = blocks * ((delta ? width : 0) + blockRows / Byte.SIZE * bits);
        ByteBuffer out = header(start, size, algorithm, bits, algorithm == 2 ? parameter : parameter & mask);
        Arrays.stream(entries).forEach(entry -> put(out, entry, width));
        byte[] bytes = out.array();
        long bit = (long) start * Byte.SIZE;
        for (int row = 0; row < cells.length; row++, bit += bits) {
            boolean startsBlock = delta && row % blockRows == 0;
            if (startsBlock) {
                putBits(bytes, bit, cells[row], width * Byte.SIZE);
                bit += (long) width * Byte.SIZE;
            }
            putBits(bytes, bit, startsBlock ? FILLER : code.applyAsLong(row) & mask, bits);
        }
        return bytes;
    }

    private ByteBuffer header(int codesStart, long codeBytes, int algorithm, int bits, long parameter) {
        return TdeContainer.buffer(codesStart + codeBytes)
                .putLong((long) cells.length * width)
                .putLong(codesStart)
                .putInt(blockRows)
                .putShort((short) algorithm)
                .put((byte) bits)
                .put((byte) width)
                .putLong(parameter);
    }

    private static void putBits(byte[] bytes, long start, long value, int bits) {
        for (int i = 0; i < bits; i++) {
            int at = (int) ((start + i) / Byte.SIZE);
            bytes[at] = (byte) (bytes[at] | (((value >>> i) & 1) << ((start + i) % Byte.SIZE)));
        }
    }

    private long signed(long cell) {
        int shift = Long.SIZE - Byte.SIZE * width;
        return cell << shift >> shift;
    }
}
