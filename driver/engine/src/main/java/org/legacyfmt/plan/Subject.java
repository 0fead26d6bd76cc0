package org.legacyfmt.plan;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Keys;

/**
 * The operand of a comparison, where that is a column or a cast that keeps its order. It turns a bound on the operand
 * into one on the column, which may be looser but is never tighter.
 */
record Subject(int column, DataType stored, DataType compared) {
    private static final BigDecimal MIN_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

    static Optional<Subject> of(Expression operand) {
        if (operand instanceof ColumnRef column) {
            return Keys.isKey(column.type())
                    ? Optional.of(new Subject(column.index(), column.type(), column.type()))
                    : Optional.empty();
        }
        return operand instanceof Call cast
                        && cast.name().startsWith(Casts.NAME_PREFIX)
                        && cast.arguments().get(0) instanceof ColumnRef column
                        && keepsOrder(column.type(), cast.type())
                ? Optional.of(new Subject(column.index(), column.type(), cast.type()))
                : Optional.empty();
    }

    boolean isPlainText() {
        return stored.kind() == Kind.VARCHAR;
    }

    ColumnFilter where(Comparison operator, Object value) {
        if (isBoxedAlike()) {
            ColumnFilter below = operator.holds(-1) ? ColumnFilter.below(value, false) : ColumnFilter.NONE;
            ColumnFilter equal = operator.holds(0) ? ColumnFilter.anyOf(List.of(value)) : ColumnFilter.NONE;
            ColumnFilter above = operator.holds(1) ? ColumnFilter.above(value, false) : ColumnFilter.NONE;
            return below.or(equal).or(above);
        }
        if (value instanceof Double number && !(Math.abs(number) < Double.MAX_VALUE)) {
            return ColumnFilter.NOT_NULL;
        }
        ColumnFilter from = operator.holds(-1) ? ColumnFilter.NOT_NULL : ColumnFilter.above(bound(value, false), true);
        ColumnFilter to = operator.holds(1) ? ColumnFilter.NOT_NULL : ColumnFilter.below(bound(value, true), true);
        return from.and(to);
    }

    ColumnFilter whereIn(List<?> values) {
        if (isBoxedAlike()) {
            return ColumnFilter.anyOf(values);
        }
        // Halving keeps the unions of a long list from taking quadratic time.
        int half = values.size() / 2;
        return half == 0
                ? where(Comparison.EQUAL, values.get(0))
                : whereIn(values.subList(0, half)).or(whereIn(values.subList(half, values.size())));
    }

    static boolean keepsOrder(DataType from, DataType to) {
        boolean isSameText = from.kind() == Kind.VARCHAR && from.collation() == null && to.equals(DataType.VARCHAR);
        return CommonTypes.widens(from, to) || isSameText || (from.kind().isTimestamp() && to.kind() == Kind.DATE);
    }

    private boolean isBoxedAlike() {
        Kind from = stored.kind();
        Kind to = compared.kind();
        return from.isInteger() == to.isInteger()
                && from.isFloating() == to.isFloating()
                && (from == Kind.DATE) == (to == Kind.DATE);
    }

    /** A stored value at or beyond the last, upward or downward, whose cast does not pass the given one. */
    private Object bound(Object value, boolean upper) {
        if (value instanceof LocalDate day) {
            return upper ? day.atTime(LocalTime.MAX) : day.atStartOfDay();
        }
        if (value instanceof LocalDateTime time) {
            return time.toLocalDate();
        }
        BigDecimal number = value instanceof Double rounded
                ? new BigDecimal(upper ? Math.nextUp(rounded) : Math.nextDown(rounded))
                : (BigDecimal) value;
        BigDecimal units = number.setScale(stored.scale(), upper ? RoundingMode.FLOOR : RoundingMode.CEILING);
        return stored.kind() == Kind.DECIMAL
                ? units
                : (Object) units.max(MIN_LONG).min(MAX_LONG).longValueExact();
    }
}
