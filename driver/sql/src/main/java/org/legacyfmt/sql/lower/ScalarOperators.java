package org.legacyfmt.sql.lower;

import com.google.common.base.Ascii;
import java.time.Instant;
import java.util.List;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Collate;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Intervals;
import org.legacyfmt.function.TypeName;
import org.legacyfmt.function.scalar.Functions;

/** Gives SQL's operators their meaning, and hands any other name to the function library. */
public final class ScalarOperators {
    /** The second operand of a cast is the type's name, and that of an interval its units. */
    public static final String CAST = "::";

    public static final String TRY_CAST = "try ::";
    public static final String INTERVAL = "interval of";

    private ScalarOperators() {}

    public static Expression apply(String name, List<Expression> operands, Instant start) {
        Expression first = operands.isEmpty() ? Constant.NULL : operands.get(0);
        Expression second = operands.size() < 2 ? Constant.NULL : operands.get(1);
        boolean isUnary = operands.size() == 1;
        return switch (name) {
            case "and" -> Logic.and(operands.stream().map(Conditions::of).toList());
            case "or" -> Logic.or(operands.stream().map(Conditions::of).toList());
            case "not" -> Conditions.not(first);
            case "case" -> Conditions.choose(operands);
            case "=", "<>", "<", "<=", ">", ">=" ->
                Comparisons.compare(Comparison.bySymbol(name).orElseThrow(), first, second);
            case "in" -> Comparisons.in(first, operands.subList(1, operands.size()));
            case "between" -> between(first, second, operands.get(2));
            case "between symmetric" ->
                Logic.or(List.of(between(first, second, operands.get(2)), between(first, operands.get(2), second)));
            case "is null" -> Conditions.isNull(first);
            case "is not null" -> Conditions.isNotNull(first);
            case "is true" -> Conditions.isTrue(first);
            case "is false" -> Conditions.isTrue(Conditions.not(first));
            case "is not true", "is not false" -> Conditions.not(apply(name.replace("not ", ""), operands, start));
            case "is not distinct from" -> Comparisons.notDistinct(first, second);
            case "is distinct from" -> Conditions.not(Comparisons.notDistinct(first, second));
            case "+" -> isUnary ? signless(first) : Arithmetic.add(first, second);
            case "-" -> isUnary ? Arithmetic.negate(first) : Arithmetic.subtract(first, second);
            case "*" -> Arithmetic.multiply(first, second);
            case "/" -> Arithmetic.divide(first, second);
            case "%" -> Arithmetic.remainder(first, second);
            case CAST -> new TypeName(text(second)).cast(first);
            case TRY_CAST -> new TypeName(text(second)).tryCast(first);
            case "collate" -> Collate.of(first, text(second));
            case INTERVAL -> Intervals.of(first, text(second));
            default -> function(name, operands, start);
        };
    }

    private static Expression function(String name, List<Expression> operands, Instant start) {
        if (!Functions.exists(name)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED, Ascii.toUpperCase(name) + " is not supported in this form");
        }
        return Functions.call(name, operands, start);
    }

    private static Expression between(Expression value, Expression low, Expression high) {
        return Logic.and(List.of(
                Comparisons.compare(Comparison.GREATER_OR_EQUAL, value, low),
                Comparisons.compare(Comparison.LESS_OR_EQUAL, value, high)));
    }

    private static Expression signless(Expression value) {
        Kind kind = value.type().kind();
        // Queries written for SQLite put a plus before any column, to keep it from using an index.
        if (!kind.isNumber() && !kind.isText() && !CommonTypes.isLengthOfTime(kind) && kind != Kind.NULL) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "Cannot put a sign before " + value.type());
        }
        return value;
    }

    private static String text(Expression operand) {
        if (operand instanceof Constant constant && constant.value() instanceof String text) {
            return text;
        }
        throw new QueryException(SqlState.SYNTAX_ERROR, "Expected the name of a type or a unit");
    }
}
