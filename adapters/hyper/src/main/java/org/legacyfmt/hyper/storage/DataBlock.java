package org.legacyfmt.hyper.storage;

import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.block.HeapCost;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.scan.ColumnFilter;

/** Up to 131,072 consecutive row numbers of a table. It holds no data. Thread-safe. */
public final class DataBlock {
    static final int MAX_ROWS = 1 << 17;

    /** The two bounds of a string, or one number, and a mark for NULL. */
    private static final int DECODED_BYTES_PER_ROW = 9;

    /** What its zone maps say about some filters, without reading the block. */
    public enum Pruning {
        RULED_OUT,
        WITHIN_BOUNDS,
        NOT_YET_READ
    }

    private final HyperRelation relation;
    private final int number;
    private final boolean plain;
    private final int rows;
    private final DeletedRows deleted;
    private final int liveRows;

    DataBlock(HyperRelation relation, int number, boolean plain, int rows, DeletedRows deleted) {
        this.relation = relation;
        this.number = number;
        this.plain = plain;
        this.rows = rows;
        this.deleted = deleted;
        this.liveRows = rows - deletedRows().cardinality();
    }

    public int number() {
        return number;
    }

    /** The number of its rows, deleted ones included. It may store more, if the table's last rows were deleted. */
    public int rows() {
        return rows;
    }

    public int liveRows() {
        return liveRows;
    }

    public BitSet deletedRows() {
        return deleted.within((long) number * MAX_ROWS, rows);
    }

    public long storedBytes() {
        return relation.storedBytes(this);
    }

    /** An estimate of what reading some columns takes on the heap, from the lengths that their objects claim. */
    public long heldBytes(Collection<Integer> columns) {
        long decodedBytes = (long) rows * DECODED_BYTES_PER_ROW;
        long held = plain ? decodedBytes * columns.size() : 0;
        long packedCopy = 0;
        for (long unpacked : relation.unpackedBytes(this, columns)) {
            // An entry takes at least four stored bytes, so decoding adds at most twice the object.
            held += Math.max(HeapCost.ofArray(unpacked), unpacked + Math.min(decodedBytes, 2 * unpacked));
            packedCopy = Math.max(packedCopy, plain || !BlockLimits.isHuge(unpacked) ? unpacked : 0);
        }
        // A block that would take more is refused as it is read.
        return Math.min(held + packedCopy, BlockLimits.MAX_BLOCK_BYTES);
    }

    public BlockReader open() {
        return new BlockReader(relation, this);
    }

    /** Tests the filters against the zone maps that earlier reads left behind. A plain block has none, and is always read. */
    public Pruning prune(Map<Integer, ColumnFilter> filters) {
        Pruning pruning = Pruning.WITHIN_BOUNDS;
        if (plain) {
            return pruning;
        }
        for (Map.Entry<Integer, ColumnFilter> filter : filters.entrySet()) {
            ZoneMap zoneMap = relation.knownZoneMap(this, filter.getKey());
            if (zoneMap == null) {
                pruning = Pruning.NOT_YET_READ;
            } else if (!zoneMap.mayMatch(filter.getValue())) {
                return Pruning.RULED_OUT;
            }
        }
        return pruning;
    }

    boolean isPlain() {
        return plain;
    }
}
