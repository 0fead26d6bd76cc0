package org.legacyfmt.hyper.storage;

import org.jspecify.annotations.Nullable;

/** Some rows of a block, in ascending order: {@code count} from {@code first} on, or those at given offsets from it. */
public record Rows(int first, int count, int @Nullable [] offsets) {
    int get(int index) {
        return first + (offsets == null ? index : offsets[index]);
    }
}
