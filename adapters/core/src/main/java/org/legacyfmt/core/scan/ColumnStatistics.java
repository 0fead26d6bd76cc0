package org.legacyfmt.core.scan;

import java.util.Optional;
import java.util.OptionalDouble;

/** Estimates of what a column holds. They choose among plans, and no result depends on them. */
public record ColumnStatistics(OptionalDouble distinctValues, Optional<Bounds> bounds) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(OptionalDouble.empty(), Optional.empty());
}
