package org.legacyfmt.plan;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** For the lists that plans are made of: columns, types, keys and conditions. */
public final class Sequences {
    private Sequences() {}

    public static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return ImmutableList.<T>builder().addAll(first).addAll(second).build();
    }
}
