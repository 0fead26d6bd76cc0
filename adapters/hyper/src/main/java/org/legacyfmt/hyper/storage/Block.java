package org.legacyfmt.hyper.storage;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.scan.ColumnFilter;

/** Up to 131,072 consecutive row numbers of a table. It holds no data. Thread-safe. */
public final class Block {
    static final int MAX_ROWS = 1 << 17;

    /** What is known, without reading, of whether filters want a block. */
    public enum Verdict {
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

    Block(HyperRelation relation, int number, boolean plain, int rows, DeletedRows deleted) {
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

    /** Its row numbers, deleted ones included. A packed block may store more, cut off by a deletion at the end. */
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

    /** A guess, made without reading, at what some columns take on the heap. */
    public long unpackedBytes(List<Integer> columns) {
        long stored = plain ? storedBytes() : relation.storedBytes(this, columns);
        return 2 * stored + (long) rows * columns.size() * Integer.BYTES;
    }

    public BlockReader open() {
        return new BlockReader(relation, this);
    }

    /** Judges by the zone maps that earlier reads left behind. A plain block has none, and is always read. */
    public Verdict judge(Map<Integer, ColumnFilter> filters) {
        Verdict verdict = Verdict.WITHIN_BOUNDS;
        if (plain) {
            return verdict;
        }
        for (Map.Entry<Integer, ColumnFilter> filter : filters.entrySet()) {
            ZoneMap zoneMap = relation.knownZoneMap(this, filter.getKey());
            if (zoneMap == null) {
                verdict = Verdict.NOT_YET_READ;
            } else if (!zoneMap.mayMatch(filter.getValue())) {
                return Verdict.RULED_OUT;
            }
        }
        return verdict;
    }

    boolean isPlain() {
        return plain;
    }
}
