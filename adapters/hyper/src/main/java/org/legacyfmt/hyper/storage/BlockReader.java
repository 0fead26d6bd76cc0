package org.legacyfmt.hyper.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.block.CodeFilter;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.scan.ColumnFilter;

/** Loads a block's columns on demand, and keeps them even if the cache evicts them. For one thread. */
public final class BlockReader {
    private final HyperRelation relation;
    private final DataBlock block;
    private final @Nullable PackedColumn[] packedColumns;
    private @Nullable PlainBlock plainBlock;
    private long heldBytes;

    BlockReader(HyperRelation relation, DataBlock block) {
        this.relation = relation;
        this.block = block;
        this.packedColumns = new PackedColumn[relation.attributes().size()];
    }

    public ColumnValues column(int column) {
        if (!block.isPlain()) {
            return packed(column).values();
        }
        if (plainBlock == null) {
            plainBlock = relation.plainBlock(block);
        }
        return plainBlock.column(column, block.deletedRows(), relation.place(block, column));
    }

    /** A bound on the bytes of one string, or 0 for other types. Only a column that may hold long ones is read for it. */
    public long longestValue(int column) {
        HyperAttribute attribute = relation.attributes().get(column);
        if (!attribute.stored().isString()) {
            return 0;
        }
        return packedColumns[column] == null && !block.isPlain() && relation.hasSmallEntries(block, column)
                ? RenderedValues.longest(attribute, StringHeap.MAX_SMALL_LENGTH)
                : column(column).longestValue();
    }

    public CodeFilter translate(int column, ColumnFilter filter) {
        return block.isPlain() ? CodeFilter.ALL : packed(column).translate(filter);
    }

    /** Fails if the bounds or the dictionary of a column would have a scan skip a row that it holds. */
    public void verifyOrder(int column) {
        if (!block.isPlain() && !packed(column).isInOrder(block.rows())) {
            throw relation.place(block, column).damaged("its bounds or its dictionary's order contradict its values");
        }
    }

    /** Lets go of all that it has loaded. */
    public void release() {
        Arrays.fill(packedColumns, null);
        plainBlock = null;
        heldBytes = 0;
    }

    private PackedColumn packed(int column) {
        PackedColumn packed = packedColumns[column];
        if (packed == null) {
            packed = relation.packedColumn(block, column);
            heldBytes += packed.retainedBytes();
            BlockLimits.checkBlock(heldBytes, relation.place(block));
            packedColumns[column] = packed;
        }
        return packed;
    }
}
