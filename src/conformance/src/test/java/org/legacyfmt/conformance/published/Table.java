package org.legacyfmt.conformance.published;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows to store, each with a value for every column. */
record Table(String name, List<Column> columns, List<List<@Nullable Object>> rows) {
    record Column(String name, Type type) {}

    /** A type, as each format's writer spells it. q has no decimals, so its users keep money in floats. */
    enum Type {
        INTEGER("int", "int"),
        FLOAT("float", "double"),
        MONEY("float", "decimal(12,2)"),
        DATE("date", "date"),
        TEXT("symbol", "text");

        final String inQ;
        final String inHyper;

        Type(String inQ, String inHyper) {
            this.inQ = inQ;
            this.inHyper = inHyper;
        }
    }

    String[] declarations(Function<Type, String> spelling) {
        return columns.stream()
                .map(column -> column.name() + " " + spelling.apply(column.type()))
                .toArray(String[]::new);
    }
}
