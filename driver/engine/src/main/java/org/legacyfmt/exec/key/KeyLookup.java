package org.legacyfmt.exec.key;

import org.legacyfmt.core.vector.Batch;

/** One thread's way into a table of keys. */
public interface KeyLookup {
    /** The ids of the first rows of a batch of keys, or -1 where absent: valid until the next call and free to be changed. */
    int[] ids(Batch keys, int count);
}
