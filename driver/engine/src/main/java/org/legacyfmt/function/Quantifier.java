package org.legacyfmt.function;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.UnaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;

/** {@code ANY} and {@code ALL} over an array, in three-valued logic. Both are NULL for a NULL array. */
public enum Quantifier {
    ANY,
    ALL;

    /** Up to this many constants become separate tests, which scans can use and which compile their patterns once. */
    private static final int MAX_UNROLLED = 1000;

    /**
     * {@code value < ANY (array)}. Text such as {@code '{1,2}'} is read as an array of values like the first operand.
     */
    public Expression compare(Comparison operator, Expression value, Expression array) {
        Expression candidates = read(array, value.type());
        boolean isMembership = operator == (this == ANY ? Comparison.EQUAL : Comparison.NOT_EQUAL);
        if (isMembership && candidates instanceof Constant constant && constant.value() != null) {
            Expression isIn = Comparisons.in(value, elementsOf(constant));
            return this == ANY ? isIn : Conditions.not(isIn);
        }
        return test(candidates, element -> Comparisons.compare(operator, value, element));
    }

    /** Any other test of each element, such as {@code name LIKE ANY (patterns)}. */
    public Expression test(Expression array, UnaryOperator<Expression> test) {
        Expression candidates = read(array, DataType.VARCHAR);
        if (candidates instanceof Constant constant
                && constant.value() instanceof List<?> items
                && items.size() <= MAX_UNROLLED) {
            List<Expression> tests =
                    elementsOf(constant).stream().map(test).map(Conditions::of).toList();
            return this == ANY ? Logic.or(tests) : Logic.and(tests);
        }
        Lambda lambda = Lambda.over(candidates);
        return lambda.quantify(name(), this == ANY, test.apply(lambda.element()));
    }

    private static Expression read(Expression array, DataType like) {
        Expression read = CommonTypes.readAs(array, DataType.array(like));
        Kind kind = read.type().kind();
        if (kind != Kind.ARRAY && kind != Kind.NULL) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH, "ANY and ALL take a query or an ARRAY, not " + array.type());
        }
        return read;
    }

    private static List<Expression> elementsOf(Constant array) {
        return ((List<?>) requireNonNull(array.value()))
                .stream()
                        .<Expression>map(item -> new Constant(item, array.type().element()))
                        .toList();
    }
}
