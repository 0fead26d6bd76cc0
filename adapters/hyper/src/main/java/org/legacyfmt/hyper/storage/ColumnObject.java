package org.legacyfmt.hyper.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.ConstantValues;
import org.legacyfmt.core.block.DictionaryValues;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.StringValues;
import org.legacyfmt.core.block.ValueDictionary;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.hyper.storage.Scheme.Family;

/**
 * Checks one column of a packed block, so that reading its rows needs no further check.
 *
 * <pre>
 * 0 rows:u32   8 dictionary:u64   16 data:u64   24 scheme:u32   32 heap:u64   48 body
 * body = summary, dictionary, data of each row, string heap; the three offsets count from the body
 * </pre>
 */
final class ColumnObject {
    private static final int SCHEME = 24;

    /** How much of an object tells its scheme. */
    static final int SCHEME_END = SCHEME + Integer.BYTES;

    private static final int BODY = 48;
    private static final int STRING_SUMMARY_BYTES = 2088;

    private final byte[] bytes;
    private final HyperAttribute attribute;
    private final StoredType type;
    private final int rows;
    private final Place place;
    private final Scheme scheme;
    private final int dictionary;
    private final int data;
    private final int heap;

    private ColumnObject(byte[] bytes, HyperAttribute attribute, int rows, Place place) {
        this.bytes = bytes;
        this.attribute = attribute;
        this.type = attribute.stored();
        this.rows = rows;
        this.place = place;
        this.scheme = Scheme.of(LittleEndian.s32(bytes, SCHEME), type, place);
        this.dictionary = areaStart(8, BODY);
        this.data = areaStart(16, dictionary);
        this.heap = areaStart(32, data);
    }

    /** Decodes the first {@code rows} rows, which may be fewer than are stored. */
    static PackedColumn decode(byte[] bytes, HyperAttribute attribute, int rows, Place place) {
        if (bytes.length < BODY || LittleEndian.u32(bytes, 0) < rows) {
            throw place.damaged("it holds fewer than the block's " + rows + " rows");
        }
        return new ColumnObject(bytes, attribute, rows, place).decode();
    }

    static boolean hasSmallEntries(byte[] start) {
        return Scheme.isSmall(LittleEndian.s32(start, SCHEME));
    }

    private PackedColumn decode() {
        if (scheme.hasNulls() && !attribute.column().nullable()) {
            throw place.damaged("it is declared NOT NULL, but its scheme holds NULLs");
        }
        ColumnValues stored = switch (scheme.family()) {
            case SINGLE -> single();
            case DICTIONARY -> dictionary();
            case TRUNCATION -> truncated();
            case UNCOMPRESSED -> uncompressed();
        };
        ColumnValues values = RenderedValues.ifNeeded(stored, attribute, place);
        return new PackedColumn(
                attribute, BlockLimits.isHuge(bytes.length) ? new CopiedValues(values) : values, zoneMap());
    }

    private ColumnValues single() {
        if (scheme.hasNulls()) {
            return new ConstantValues(Values.single(attribute.type(), null));
        }
        return new ConstantValues(fullValue(data, heap));
    }

    private ColumnValues dictionary() {
        checkFits(BODY, summaryBytes() + Integer.BYTES, dictionary, "summary");
        long size = LittleEndian.u32(bytes, BODY + summaryBytes());
        if (size > DataBlock.MAX_ROWS + 1) {
            throw place.damaged("its dictionary has " + size + " entries, more than a block has rows");
        }
        checkFits(dictionary, size * entryBytes(), data, "dictionary");
        PackedCodes codes = codes();
        if (!codes.allBelow((int) size, rows)) {
            throw place.damaged("a code lies outside its dictionary of " + size + " entries");
        }
        boolean[] nulls = null;
        if (scheme.hasNulls()) {
            nulls = new boolean[(int) size];
            nulls[0] = true;
        }
        ValueDictionary entries =
                new ValueDictionary(attribute.type(), entries(dictionary, (int) size, nulls), attribute.ordered());
        // Strings stay where they are. Other entries have been copied, so only the codes need to be kept.
        return new DictionaryValues(entries, type.isString() ? codes : codes.detach(rows));
    }

    private ColumnValues truncated() {
        checkFits(BODY, type.width, dictionary, "summary");
        PackedCodes codes = codes();
        boolean[] nulls = scheme.hasNulls() ? codes.matching(0, rows) : null;
        return numbers().truncated(BODY, codes, rows, nulls);
    }

    private ColumnValues uncompressed() {
        checkFits(data, (long) rows * entryBytes(), heap, "data");
        boolean[] nulls = scheme.hasNulls() ? markedRows() : null;
        return type.isString()
                ? new StringValues(strings().entries(data, rows, scheme.small(), nulls))
                : numbers().uncompressed(data, entryBytes(), rows, nulls);
    }

    /** NULL is a string entry of all ones, or else a value that the writer found unused and put in the summary. */
    private boolean[] markedRows() {
        int width = entryBytes();
        long marker = -1L >>> (Long.SIZE - width * Byte.SIZE);
        if (!type.isString()) {
            int alignment = Math.min(type.width, Long.BYTES);
            int at = BODY + (summaryBytes() + Integer.BYTES + alignment - 1) / alignment * alignment;
            checkFits(at, type.width, dictionary, "summary");
            if (type.width == StoredType.WIDE) {
                return rowsEqualTo(at);
            }
            marker = new PackedCodes(bytes, at, type.width * Byte.SIZE).get(0);
            if (scheme.small()) {
                marker = Integer.toUnsignedLong(Float.floatToRawIntBits((float) Double.longBitsToDouble(marker)));
            }
        }
        return new PackedCodes(bytes, data, width * Byte.SIZE).matching(marker, rows);
    }

    private boolean[] rowsEqualTo(int marker) {
        boolean[] equal = new boolean[rows];
        for (int row = 0, at = data; row < rows; row++, at += type.width) {
            equal[row] = Arrays.equals(bytes, at, at + type.width, bytes, marker, marker + type.width);
        }
        return equal;
    }

    private ZoneMap zoneMap() {
        boolean single = scheme.family() == Family.SINGLE;
        boolean hasValues = !(single && scheme.hasNulls());
        if (!hasValues || !attribute.ordered()) {
            return new ZoneMap(scheme.hasNulls(), hasValues, null, null);
        }
        if (single) {
            Object value = bound(data, heap);
            return new ZoneMap(false, true, value, value);
        }
        return new ZoneMap(scheme.hasNulls(), true, bound(BODY, dictionary), bound(BODY + fullBytes(), dictionary));
    }

    private @Nullable Object bound(int at, int areaEnd) {
        FlatVector value = fullValue(at, areaEnd);
        return StringValues.longest(value) > ZoneMap.MAX_BOUND_BYTES ? null : Values.get(attribute.type(), value, 0);
    }

    /** A value at its type's full width, as bounds and single values are stored whatever the scheme. */
    private FlatVector fullValue(int at, int areaEnd) {
        checkFits(at, fullBytes(), areaEnd, "single value or bound");
        return type.isString()
                ? strings().slot(at)
                : numbers().uncompressed(at, type.width, 1, null).readFirst(1);
    }

    private FlatVector entries(int at, int count, boolean @Nullable [] nulls) {
        if (type.isString()) {
            return strings().entries(at, count, scheme.small(), nulls);
        }
        return numbers().uncompressed(at, entryBytes(), count, nulls).readFirst(count);
    }

    private StoredNumbers numbers() {
        return new StoredNumbers(attribute, bytes, place);
    }

    private StringHeap strings() {
        return new StringHeap(bytes, heap, type.isText(), place);
    }

    private PackedCodes codes() {
        checkFits(data, ((long) rows * scheme.bits() + Byte.SIZE - 1) / Byte.SIZE, heap, "data");
        return new PackedCodes(bytes, data, scheme.bits());
    }

    private int fullBytes() {
        return type.isString() ? StringHeap.SLOT_BYTES : type.width;
    }

    private int entryBytes() {
        if (scheme.small()) {
            return Integer.BYTES;
        }
        return type.isString() ? Long.BYTES : type.width;
    }

    /** Up to the dictionary's size: two bounds, a lookup table of 2,048 bytes per byte of width, and the NULL rows. */
    private int summaryBytes() {
        if (type.isString()) {
            return STRING_SUMMARY_BYTES;
        }
        return Math.max(2 * type.width, Integer.BYTES) + 2048 * type.width + 2 * Integer.BYTES;
    }

    private int areaStart(int field, int earliest) {
        long offset = LittleEndian.s64(bytes, field);
        if (offset < earliest - BODY || offset > bytes.length - BODY) {
            throw place.damaged("its areas are out of order, or pass its end at " + bytes.length + " bytes");
        }
        return BODY + (int) offset;
    }

    private void checkFits(int start, long length, int areaEnd, String what) {
        if (length > areaEnd - start) {
            throw place.damaged("its " + what + " needs " + length + " bytes, but has " + Math.max(areaEnd - start, 0));
        }
    }
}
