package org.legacyfmt.plan;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** Joins the lists that plans are made of: columns, types, keys and conditions. */
public final class Sequences {
    private Sequences() {}

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return ImmutableList.<T>builder().addAll(first).addAll(second).build();
    }
}
