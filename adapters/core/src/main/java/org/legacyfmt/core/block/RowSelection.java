package org.legacyfmt.core.block;

import org.jspecify.annotations.Nullable;

/** Some rows of a block, in ascending order: {@code count} from {@code first} on, or those at given offsets from it. */
public record RowSelection(int first, int count, int @Nullable [] offsets) {
    public int get(int index) {
        return first + (offsets == null ? index : offsets[index]);
    }
}
