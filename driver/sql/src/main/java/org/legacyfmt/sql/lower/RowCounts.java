package org.legacyfmt.sql.lower;

import java.math.BigDecimal;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;

/** The counts of LIMIT, OFFSET and a ROWS frame. */
public final class RowCounts {
    private static final BigDecimal MOST = BigDecimal.valueOf(Long.MAX_VALUE);

    private RowCounts() {}

    /** A BIGINT that fails unless the count is valid, and has a default in place of NULL. */
    public static Expression checked(Expression count, String clause, long absent) {
        if (count instanceof Constant constant) {
            return new Constant(constant.value() == null ? absent : of(constant, clause), DataType.BIGINT);
        }
        return Calls.nullable(
                clause,
                DataType.BIGINT,
                List.of(count),
                values -> values[0] == null ? absent : of(new Constant(values[0], count.type()), clause));
    }

    public static long of(Expression count, String clause) {
        if (CommonTypes.readAs(count, DataType.BIGINT) instanceof Constant constant
                && constant.value() instanceof Number number
                && Double.isFinite(number.doubleValue())) {
            BigDecimal exact = new BigDecimal(number.toString());
            if (exact.signum() >= 0 && exact.stripTrailingZeros().scale() <= 0) {
                return exact.min(MOST).longValueExact();
            }
        }
        throw new QueryException(
                SqlState.INVALID_ARGUMENT, clause + " takes a constant whole number that is not negative");
    }
}
