package org.legacyfmt.function;

import java.util.Arrays;
import java.util.Optional;

/** The six comparison operators. */
public enum Comparison {
    EQUAL("=", false, true, false),
    NOT_EQUAL("<>", true, false, true),
    LESS("<", true, false, false),
    LESS_OR_EQUAL("<=", true, true, false),
    GREATER(">", false, false, true),
    GREATER_OR_EQUAL(">=", false, true, true);

    private final String symbol;
    private final boolean whenLess;
    private final boolean whenEqual;
    private final boolean whenGreater;

    Comparison(String symbol, boolean whenLess, boolean whenEqual, boolean whenGreater) {
        this.symbol = symbol;
        this.whenLess = whenLess;
        this.whenEqual = whenEqual;
        this.whenGreater = whenGreater;
    }

    public static Optional<Comparison> bySymbol(String symbol) {
        return Arrays.stream(values())
                .filter(each -> each.symbol.equals(symbol))
                .findFirst();
    }

    public String symbol() {
        return symbol;
    }

    /** Whether it holds, given what a comparator said. */
    public boolean holds(int order) {
        return order < 0 ? whenLess : order == 0 ? whenEqual : whenGreater;
    }

    /** The operator that says the same with its operands swapped. */
    public Comparison swapped() {
        return holdingWhen(whenGreater, whenEqual, whenLess);
    }

    public Comparison negated() {
        return holdingWhen(!whenLess, !whenEqual, !whenGreater);
    }

    private static Comparison holdingWhen(boolean less, boolean equal, boolean greater) {
        return Arrays.stream(values())
                .filter(each -> each.whenLess == less && each.whenEqual == equal && each.whenGreater == greater)
                .findFirst()
                .orElseThrow();
    }
}
