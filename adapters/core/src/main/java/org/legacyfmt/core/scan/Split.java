package org.legacyfmt.core.scan;

import java.util.Optional;

/** One thread's work at a time: up to a few hundred thousand rows. It holds nothing open until it is opened. */
public interface Split {
    BatchEnumerator open();

    /** Roughly what it holds while it is open, beyond a few buffers for each column. The engine reserves that first. */
    default long heldBytes() {
        return 0;
    }

    /**
     * A zone map: bounds that hold for all its rows in a column of the table. The engine asks when the filters cannot say
     * what it wants, as for {@code date + time BETWEEN ...}. It may read the column, if it keeps the answer for later.
     */
    default Optional<Bounds> bounds(int column) {
        return Optional.empty();
    }
}
