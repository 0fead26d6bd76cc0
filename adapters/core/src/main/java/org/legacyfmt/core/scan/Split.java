package org.legacyfmt.core.scan;

/** One thread's work at a time: up to a few hundred thousand rows. It holds nothing open until it is opened. */
public interface Split {
    BatchEnumerator open();

    /** Roughly what it holds while it is open, beyond a few buffers for each column. Fewer threads read large splits. */
    default long heldBytes() {
        return 0;
    }
}
