package org.legacyfmt.tde.storage;

import org.legacyfmt.core.Cache;
import org.legacyfmt.core.block.ValueDictionary;

/** A column's array or heap as one dictionary, with the way from its tokens to the dictionary's codes. Immutable. */
interface TokenDictionary extends Cache.Entry {
    /** Entry 0 is NULL, unless the column is marked as having none. */
    ValueDictionary values();

    /** Replaces each of the first cells with the code of its token, or fails if it has none. The token of all ones is NULL. */
    void encode(long[] cells, int count, long mask);
}
