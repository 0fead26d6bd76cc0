package org.legacyfmt.benchmarks;

import com.google.common.base.Splitter;
import java.util.List;

/** A query that every engine of its suite understands, and whose rows come in one order. */
record NamedQuery(String name, String sql) {
    /** Reads queries that each follow a line such as {@code -- few groups}. */
    static List<NamedQuery> parse(String script) {
        return Splitter.on("-- ")
                .omitEmptyStrings()
                .splitToStream(script)
                .map(text -> text.split("\n", 2))
                .map(parts -> new NamedQuery(parts[0], parts[1].strip()))
                .toList();
    }
}
