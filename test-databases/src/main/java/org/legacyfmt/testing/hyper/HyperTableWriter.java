package org.legacyfmt.testing.hyper;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.testing.hyper.HyperContainer.ObjectKey;

/** One table of a {@link HyperWriter}. Rows are numbered from 0 in the order in which they are added. */
public final class HyperTableWriter {
    public static final int BLOCK_ROWS = 131_072;

    private static final int DROPPED = 0;
    private static final int PLAIN = 1;
    private static final int PACKED = 2;

    /** Far below the engine's, so that a few dozen ranges make a deep tree. */
    private static final int TREE_FAN_OUT = 4;

    private final HyperContainer container;
    private final ColumnEncoder encoder;
    private final int number;
    private final int schemaNumber;
    private final String name;
    private final List<HyperColumn> columns;
    private final List<List<@Nullable Object>> cells = new ArrayList<>();
    private final List<Integer> kinds = new ArrayList<>();
    private final RangeSet<Long> deleted = TreeRangeSet.create();
    private int pendingRows;
    private long total;
    private int cutRows;
    private boolean plain;

    HyperTableWriter(
            HyperContainer container,
            ColumnEncoder encoder,
            int number,
            int schemaNumber,
            String name,
            List<HyperColumn> columns) {
        this.container = container;
        this.encoder = encoder;
        this.number = number;
        this.schemaNumber = schemaNumber;
        this.name = name;
        this.columns = columns;
        columns.forEach(column -> cells.add(new ArrayList<>()));
    }

    /**
     * Adds a row of nulls, booleans, numbers, strings, byte arrays, UUIDs, {@link HyperInterval}s and {@code java.time}
     * values. A time may be a {@code Duration}, and a timestamp with time zone a {@code LocalDateTime} in UTC.
     */
    public HyperTableWriter row(@Nullable Object... values) {
        checkArgument(values.length == columns.size(), "%s has %s columns", name, columns.size());
        if (pendingRows == BLOCK_ROWS) {
            flush();
        }
        for (int column = 0; column < values.length; column++) {
            cells.get(column).add(columns.get(column).toCell(values[column]));
        }
        pendingRows++;
        total++;
        return this;
    }

    public HyperTableWriter rows(Iterable<? extends List<?>> rows) {
        rows.forEach(row -> row(row.toArray()));
        return this;
    }

    /** Records tombstones from one row number to another, both included. A block that they cover is dropped. */
    public HyperTableWriter delete(long first, long last) {
        deleted.add(Range.closedOpen(first, last + 1));
        return this;
    }

    /** Deletes the last rows as the engine does: by lowering the count, while the last block still stores them. */
    public HyperTableWriter cutTail(int rows) {
        checkArgument(rows == 0 || rows < pendingRows, "The last block has only %s rows", pendingRows);
        cutRows = rows;
        return this;
    }

    /** Whether the blocks not yet written are plain, as in format 0 after a deletion, rather than packed. */
    public HyperTableWriter plainBlocks(boolean plain) {
        this.plain = plain;
        return this;
    }

    void finish(ObjectNode entry) {
        if (pendingRows > 0) {
            flush();
        }
        total -= cutRows;
        deleted.remove(Range.atLeast(total));
        LittleEndianOutput header = new LittleEndianOutput().number(total, Long.BYTES);
        for (int block = 0; block < kinds.size(); block++) {
            long first = (long) block * BLOCK_ROWS;
            boolean dropped = deleted.encloses(Range.closedOpen(first, Math.min(first + BLOCK_ROWS, total)));
            header.number(dropped ? DROPPED : kinds.get(block), Integer.BYTES);
            for (int index = 0; dropped && index <= columns.size(); index++) {
                container.remove(ObjectKey.data(number, block, index));
            }
        }
        container.put(ObjectKey.header(number), header.toByteArray());
        container.put(ObjectKey.deletedRanges(number), tombstones());

        entry.put("name", name).put("parent", schemaNumber).put("type", "block");
        ArrayNode attributes = entry.putArray("attributes");
        columns.forEach(column -> column.describe(attributes.addObject()));
    }

    private void flush() {
        int block = kinds.size();
        if (plain) {
            container.put(ObjectKey.data(number, block, 0), plainBlock(pendingRows - cutRows));
        } else {
            container.put(
                    ObjectKey.data(number, block, 0),
                    new LittleEndianOutput().number(pendingRows, Long.BYTES).toByteArray());
            for (int column = 0; column < columns.size(); column++) {
                container.put(
                        ObjectKey.data(number, block, column + 1),
                        encoder.encode(columns.get(column), cells.get(column)));
            }
        }
        kinds.add(plain ? PLAIN : PACKED);
        cells.forEach(List::clear);
        pendingRows = 0;
    }

    private byte[] plainBlock(int rows) {
        LittleEndianOutput block = new LittleEndianOutput();
        List<List<@Nullable Object>> nullable = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            int width = columns.get(column).type().width;
            for (Object cell : cells.get(column).subList(0, rows)) {
                // What a NULL stores means nothing, so it is made as unlike a valid value as can be.
                byte[] bytes = cell == null ? ones(Math.max(width, 1)) : LittleEndianOutput.bytesOf(cell, width);
                (width == 0 ? block.number(bytes.length, Integer.BYTES) : block).bytes(bytes);
            }
            if (columns.get(column).nullable()) {
                nullable.add(cells.get(column));
            }
        }
        for (int row = 0; row < rows; row++) {
            byte[] bitmap = new byte[IntMath.divide(nullable.size(), Byte.SIZE, RoundingMode.UP)];
            for (int bit = 0; bit < nullable.size(); bit++) {
                bitmap[bit / Byte.SIZE] |= (byte) (nullable.get(bit).get(row) == null ? 1 << (bit % Byte.SIZE) : 0);
            }
            block.bytes(bitmap);
        }
        return block.toByteArray();
    }

    private static byte[] ones(int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) -1);
        return bytes;
    }

    private byte[] tombstones() {
        if (deleted.isEmpty()) {
            return new byte[1];
        }
        LittleEndianOutput tree = new LittleEndianOutput().number(0x0101, Short.BYTES);
        writeNode(List.copyOf(deleted.asRanges()), tree);
        return tree.toByteArray();
    }

    private static void writeNode(List<Range<Long>> ranges, LittleEndianOutput tree) {
        if (ranges.size() <= TREE_FAN_OUT) {
            tree.number(1, 1).number(ranges.size(), Integer.BYTES);
            ranges.forEach(range ->
                    tree.number(range.lowerEndpoint(), Long.BYTES).number(range.upperEndpoint() - 1, Long.BYTES));
            return;
        }
        List<List<Range<Long>>> children =
                Lists.partition(ranges, IntMath.divide(ranges.size(), TREE_FAN_OUT, RoundingMode.UP));
        tree.number(0, 1).number(children.size() - 1L, Integer.BYTES);
        children.stream().skip(1).forEach(child -> tree.number(child.get(0).lowerEndpoint(), Long.BYTES));
        children.forEach(child -> writeNode(child, tree));
    }
}
