package org.legacyfmt.exec.stream;

import org.legacyfmt.core.Heap;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.plan.Plan;

/**
 * Reserves what the open splits of one scan hold. That cannot spill, so the first split waits for its memory, and the
 * scan uses only as many more threads as it finds memory for.
 */
final class ScanBuffers {
    private static final long BYTES_PER_COLUMN = 256 << 10;
    private static final long MAX_BYTES = Heap.SIZE / 4;

    private final Scope scope;
    private final String what;
    private final long columnBytes;
    private long bytesPerLane;
    private int lanes;
    private int maxLanes;
    private long held;

    ScanBuffers(Plan.Scan scan, Scope scope) {
        this.scope = scope;
        this.what = "the columns that are read from " + scan.name();
        this.columnBytes =
                Math.min(MAX_BYTES / 2, BYTES_PER_COLUMN * scan.types().size());
        this.maxLanes = scope.threads();
        scope.onClose(() -> scope.memory().releaseBuffers(held));
    }

    /** To be called for each split, before a lane can take it. */
    void reserveFor(Split split) {
        bytesPerLane = Math.max(bytesPerLane, split.heldBytes() + columnBytes);
        if (held < bytesPerLane) {
            scope.memory().reserveBuffers(bytesPerLane - held, what, scope);
            held = bytesPerLane;
        }
        lanes = Math.min(lanes + 1, maxLanes);
        while (held < lanes * bytesPerLane) {
            if (held + bytesPerLane <= MAX_BYTES && scope.memory().tryReserveBuffers(bytesPerLane)) {
                held += bytesPerLane;
            } else {
                maxLanes = (int) (held / bytesPerLane);
                lanes = maxLanes;
                scope.limitLanes(maxLanes);
            }
        }
    }
}
