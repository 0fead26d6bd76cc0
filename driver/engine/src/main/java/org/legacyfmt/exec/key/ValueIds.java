package org.legacyfmt.exec.key;

import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.expression.Buffers;

/** Numbers the values of one column in order of first appearance. Many threads may look while none adds. */
interface ValueIds {
    int size();

    /** Writes the ids of the first rows. An absent value is added, or else gives -1. */
    void ids(FlatVector values, int count, boolean adds, int[] ids, Buffers scratch);

    /** The values of the given ids, in new arrays. */
    FlatVector values(int[] ids, int count);

    long bytes();
}
