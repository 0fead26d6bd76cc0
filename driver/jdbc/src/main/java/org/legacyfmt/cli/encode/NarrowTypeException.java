package org.legacyfmt.cli.encode;

/** A value does not fit the type in which its column is written. The writer starts again with {@link ValueConversion#widening}. */
public final class NarrowTypeException extends RuntimeException {
    private final int column;

    NarrowTypeException(int column) {
        super(null, null, false, false);
        this.column = column;
    }

    public int column() {
        return column;
    }
}
