package org.legacyfmt.hyper.storage;

import java.util.HexFormat;
import java.util.List;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.io.LittleEndian;

/**
 * Turns a stored geography into well-known text with seven decimals, as Tableau's engine prints it.
 *
 * <pre>
 * value   = 07 AA 02, 4 bytes, 01, shape, precision, prefix, body
 * prefix  = length, bytes to skip
 * run     = length, count, (latitude longitude)*count, each a signed step of 10^-precision radians
 * polygon = count, run*count; a ring does not repeat its first point
 * </pre>
 */
final class Geography {
    /** A point of two bytes can take 27 characters, and a ring repeats one. */
    static final int MAX_GROWTH = 16;

    private static final int HEADER_BYTES = 10;
    private static final int MAX_PRECISION = 18;
    private static final long DECIMALS = 10_000_000;

    /** The seven decimals of a longitude that has gone round the globe many times still fit a long. */
    private static final double MAX_DEGREES = 1e9;

    private static final int POINT = 1;
    private static final int LINE = 2;
    private static final int POLYGON = 3;
    private static final int MULTI_POINT = 4;
    private static final int MULTI_LINE = 5;
    private static final int MULTI_POLYGON = 6;
    private static final List<String> SHAPES = List.of(
            "POINT", "LINESTRING", "POLYGON", "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION");

    private final byte[] bytes;
    private final Place place;
    private final double unitsPerRadian;
    private final StringBuilder text = new StringBuilder();
    private int position = HEADER_BYTES;

    private Geography(byte[] bytes, Place place) {
        this.bytes = bytes;
        this.place = place;
        this.unitsPerRadian = Math.pow(10, bytes[9]);
    }

    static String toText(byte[] bytes, Place place) {
        boolean known = bytes.length > HEADER_BYTES
                && (LittleEndian.s32(bytes, 0) & 0xFFFFFF) == 0x02AA07
                && bytes[7] == 1
                && bytes[8] >= POINT
                && bytes[8] <= SHAPES.size()
                && LittleEndian.u8(bytes, 9) <= MAX_PRECISION;
        if (!known) {
            String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, HEADER_BYTES));
            throw place.unsupported("a geography that begins '" + start + "'; geography=bytes gives it as stored");
        }
        Geography geography = new Geography(bytes, place);
        geography.skipPrefix();
        geography.shape(bytes[8]);
        if (geography.position != bytes.length) {
            throw place.damaged("bytes follow the end of a geography");
        }
        return geography.text.toString();
    }

    private void shape(int shape) {
        text.append(SHAPES.get(shape - 1));
        switch (shape) {
            case POINT -> point();
            case LINE, MULTI_POINT -> run(shape);
            case POLYGON -> polygon();
            case MULTI_LINE ->
                list(() -> {
                    skipPrefix();
                    run(LINE);
                });
            case MULTI_POLYGON ->
                list(() -> {
                    skipPrefix();
                    polygon();
                });
            default -> list(this::member);
        }
    }

    /** The engine flattens collections, so their members are simple shapes. */
    private void member() {
        long shape = varint();
        if (shape < POINT || shape > POLYGON) {
            throw place.unsupported("a geography collection with a member of shape " + shape);
        }
        if (shape != POINT) {
            skipPrefix();
        }
        shape((int) shape);
    }

    private void point() {
        text.append('(');
        coordinates(signed(), signed());
        text.append(')');
    }

    private void polygon() {
        list(() -> run(POLYGON));
    }

    private void list(Runnable item) {
        int count = count();
        for (int i = 0; i < count; i++) {
            text.append(i == 0 ? "(" : ", ");
            item.run();
        }
        close(count);
    }

    private void run(int shape) {
        int length = count();
        int end = position + length;
        int count = count();
        int firstPoint = position;
        long latitude = 0;
        long longitude = 0;
        for (int i = 0; i < count; i++) {
            latitude += signed();
            longitude += signed();
            text.append(i == 0 ? "(" : ", ").append(shape == MULTI_POINT ? "(" : "");
            coordinates(latitude, longitude);
            text.append(shape == MULTI_POINT ? ")" : "");
        }
        if (position != end) {
            throw place.damaged("the points of a geography do not fill their " + length + " bytes");
        }
        if (shape == POLYGON && count > 0) {
            position = firstPoint;
            text.append(", ");
            coordinates(signed(), signed());
            position = end;
        }
        close(count);
    }

    private void close(int count) {
        text.append(count == 0 ? " EMPTY" : ")");
        BlockLimits.checkValue(text.length(), place);
    }

    private void coordinates(long latitude, long longitude) {
        degrees(longitude);
        text.append(' ');
        degrees(latitude);
        BlockLimits.checkValue(text.length(), place);
    }

    private void degrees(long units) {
        double degrees = Math.toDegrees(units / unitsPerRadian);
        if (Math.abs(degrees) > MAX_DEGREES) {
            throw place.damaged("a geography has a coordinate of " + degrees + " degrees");
        }
        long rounded = Math.round(Math.abs(degrees) * DECIMALS);
        text.append(degrees < 0 && rounded != 0 ? "-" : "").append(rounded / DECIMALS);
        // The fraction is written after a 1, which keeps its leading zeros, and the point then replaces that 1.
        int point = text.length();
        text.append(DECIMALS + rounded % DECIMALS).setCharAt(point, '.');
    }

    private void skipPrefix() {
        int length = count();
        position += length;
    }

    /** Reads a count of bytes or items. Each item takes at least a byte, so the count must fit in what remains. */
    private int count() {
        long count = varint();
        if (count < 0 || count > bytes.length - position) {
            throw place.damaged("a geography has a count of " + count + " that passes its end");
        }
        return (int) count;
    }

    private long signed() {
        long zigzag = varint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && position < bytes.length; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw place.damaged("a geography has a number that does not end");
    }
}
