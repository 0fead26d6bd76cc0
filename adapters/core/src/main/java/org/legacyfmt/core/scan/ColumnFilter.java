package org.legacyfmt.core.scan;

import com.google.common.collect.BoundType;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.ValueOrder;

/**
 * The values of one column that a query can want: some ranges, and perhaps NULL. Bounds are boxed values of the
 * column's kind in {@link ValueOrder}, and may be finer than the column's scale or beyond its range.
 */
public final class ColumnFilter {
    public static final ColumnFilter ALL = new ColumnFilter(ImmutableRangeSet.of(Range.all()), true);
    public static final ColumnFilter NOT_NULL = new ColumnFilter(ImmutableRangeSet.of(Range.all()), false);
    public static final ColumnFilter ONLY_NULL = new ColumnFilter(ImmutableRangeSet.of(), true);
    public static final ColumnFilter NONE = new ColumnFilter(ImmutableRangeSet.of(), false);

    private final ImmutableRangeSet<Bound> ranges;
    private final boolean acceptsNull;

    private ColumnFilter(RangeSet<Bound> ranges, boolean acceptsNull) {
        this.ranges = ImmutableRangeSet.copyOf(ranges);
        this.acceptsNull = acceptsNull;
    }

    public static ColumnFilter anyOf(List<?> values) {
        RangeSet<Bound> points = TreeRangeSet.create();
        values.forEach(value -> points.add(Range.singleton(new Bound(value))));
        return new ColumnFilter(points, false);
    }

    public static ColumnFilter above(Object value, boolean inclusive) {
        return new ColumnFilter(ImmutableRangeSet.of(Range.downTo(new Bound(value), boundType(inclusive))), false);
    }

    public static ColumnFilter below(Object value, boolean inclusive) {
        return new ColumnFilter(ImmutableRangeSet.of(Range.upTo(new Bound(value), boundType(inclusive))), false);
    }

    public ColumnFilter and(ColumnFilter other) {
        return new ColumnFilter(ranges.intersection(other.ranges), acceptsNull && other.acceptsNull);
    }

    public ColumnFilter or(ColumnFilter other) {
        return new ColumnFilter(ranges.union(other.ranges), acceptsNull || other.acceptsNull);
    }

    public boolean accepts(@Nullable Object value) {
        return value == null ? acceptsNull : ranges.contains(new Bound(value));
    }

    /** Whether any value from {@code min} to {@code max}, both included, is wanted. Bounds out of order prove nothing. */
    public boolean overlaps(Object min, Object max) {
        return ValueOrder.compare(min, max) > 0
                || InliningBarrier.call(() -> ranges.intersects(Range.closed(new Bound(min), new Bound(max))));
    }

    /** Whether any value but NULL is wanted. */
    public boolean acceptsValues() {
        return !ranges.isEmpty();
    }

    /** Whether every value is wanted, NULL aside. */
    public boolean acceptsAllValues() {
        return ranges.encloses(Range.all());
    }

    /** A value at or below every wanted one, NULL aside; empty if there is none. */
    public Optional<Object> lowest() {
        return acceptsValues() && ranges.span().hasLowerBound()
                ? Optional.of(ranges.span().lowerEndpoint().value())
                : Optional.empty();
    }

    /** A value at or above every wanted one, NULL aside; empty if there is none. */
    public Optional<Object> highest() {
        return acceptsValues() && ranges.span().hasUpperBound()
                ? Optional.of(ranges.span().upperEndpoint().value())
                : Optional.empty();
    }

    /** The wanted values in ascending order, NULL aside, if they are single points. */
    public Optional<List<Object>> points() {
        List<Object> points = new ArrayList<>();
        for (Range<Bound> range : ranges.asRanges()) {
            if (!range.hasLowerBound()
                    || !range.hasUpperBound()
                    || range.lowerEndpoint().compareTo(range.upperEndpoint()) != 0) {
                return Optional.empty();
            }
            points.add(range.lowerEndpoint().value());
        }
        return Optional.of(points);
    }

    @Override
    public String toString() {
        return points().map(Object::toString).orElseGet(ranges::toString) + (acceptsNull ? " or NULL" : "");
    }

    private static BoundType boundType(boolean inclusive) {
        return inclusive ? BoundType.CLOSED : BoundType.OPEN;
    }

    private record Bound(Object value) implements Comparable<Bound> {
        @Override
        public int compareTo(Bound other) {
            return ValueOrder.compare(value, other.value);
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }
}
