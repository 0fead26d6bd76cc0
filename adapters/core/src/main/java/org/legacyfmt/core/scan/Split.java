package org.legacyfmt.core.scan;

/** One thread's work at a time: up to a few hundred thousand rows. It holds nothing open until it is opened. */
public interface Split {
    BatchEnumerator open();
}
