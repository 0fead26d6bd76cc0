package org.legacyfmt.core.block;

import org.legacyfmt.core.Cache;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.vector.Vector;

/** One column of one block, in a compact form from which any rows can be decoded. Immutable. */
public interface ColumnValues extends Cache.Entry {
    /** Decodes rows. The vector is valid until the buffers are used again. */
    Vector read(RowSelection rows, DecodeBuffers buffers);

    /** Decodes the first rows into arrays of their own. */
    default Vector readFirst(int count) {
        return read(new RowSelection(0, count, null), new DecodeBuffers(count));
    }

    /** An upper bound on the bytes of one string, or 0 for other types. */
    default long longestValue() {
        return 0;
    }

    /** Translates a filter on values into one on the stored codes, as far as the encoding allows. */
    default CodeFilter translate(ColumnFilter filter) {
        return CodeFilter.ALL;
    }
}
