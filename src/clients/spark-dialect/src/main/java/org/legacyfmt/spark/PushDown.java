package org.legacyfmt.spark;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;

/**
 * Writes as SQL the expressions that mean here what they mean in Spark: tests of a bare column against literals, their
 * combinations, sorts by columns, and {@code count(*)}. Spark computes all others itself.
 *
 * <p>Spark does not say what table a column is from, so the SQL must be right for every column that Spark shows with
 * the literal's type. Text is compared through {@code as_text}, as the column may be collated, a UUID or an interval. A
 * time stands for its whole microsecond, as the column may hold nanoseconds that Spark never sees.
 */
final class PushDown {
    /** These keep a statement well within the driver's limits. */
    private static final int MAX_LENGTH = 100_000;

    private static final int MAX_DEPTH = 40;

    /** Spark passes literals through {@code java.sql}'s classes, which move some earlier ones. */
    private static final int FIRST_YEAR = 1901;

    private static final int LAST_YEAR = 9998;

    /** Ends the compilation of an expression that Spark must compute. */
    private static final class Declined extends RuntimeException {
        private static final long serialVersionUID = 1;

        Declined() {
            super(null, null, false, false);
        }
    }

    private PushDown() {}

    static Optional<String> compile(Expression expression) {
        try {
            if (expression instanceof SortOrder order) {
                return Optional.of(column(order.expression()) + " " + order.direction() + " " + order.nullOrdering());
            }
            if (expression instanceof CountStar) {
                return Optional.of("COUNT(*)");
            }
            return Optional.of(condition(expression, 0)).filter(sql -> sql.length() <= MAX_LENGTH);
        } catch (Declined declined) {
            return Optional.empty();
        }
    }

    private static String condition(Expression expression, int depth) {
        if (!(expression instanceof Predicate predicate) || depth > MAX_DEPTH) {
            throw new Declined();
        }
        Expression[] operands = predicate.children();
        return switch (predicate.name()) {
            case "ALWAYS_TRUE" -> "TRUE";
            case "ALWAYS_FALSE" -> "FALSE";
            case "AND", "OR" -> chain(predicate, depth);
            case "NOT" -> "NOT (" + condition(operands[0], depth + 1) + ")";
            case "IS_NULL" -> column(operands[0]) + " IS NULL";
            case "IS_NOT_NULL" -> column(operands[0]) + " IS NOT NULL";
            case "=", "<", "<=", ">", ">=" -> comparison(column(operands[0]), predicate.name(), literal(operands[1]));
            case "<>" -> "NOT (" + comparison(column(operands[0]), "=", literal(operands[1])) + ")";
            case "<=>" -> nullSafeEquality(column(operands[0]), literal(operands[1]));
            case "IN" ->
                membership(
                        column(operands[0]),
                        Arrays.stream(operands).skip(1).map(PushDown::literal).toList());
            case "STARTS_WITH" -> like(operands, "", "%");
            case "ENDS_WITH" -> like(operands, "%", "");
            case "CONTAINS" -> like(operands, "%", "%");
            default -> throw new Declined();
        };
    }

    /** Spark nests a long chain to the left. It is written flat, in one pair of brackets. */
    private static String chain(Predicate root, int depth) {
        List<String> terms = new ArrayList<>();
        Deque<Expression> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Expression next = pending.pop();
            if (next instanceof Predicate link && link.name().equals(root.name())) {
                pending.push(link.children()[1]);
                pending.push(link.children()[0]);
            } else {
                terms.add(condition(next, depth + 1));
            }
        }
        return "(" + String.join(" " + root.name() + " ", terms) + ")";
    }

    private static String comparison(String column, String operator, Literal<?> literal) {
        if (!isTime(literal.dataType())) {
            return operand(column, literal) + " " + operator + " " + value(literal);
        }
        long micros = (Long) literal.value();
        String start = time(literal.dataType(), micros);
        String end = time(literal.dataType(), micros + 1);
        return switch (operator) {
            case "=" -> "(" + column + " >= " + start + " AND " + column + " < " + end + ")";
            case "<=" -> column + " < " + end;
            case ">" -> column + " >= " + end;
            default -> column + " " + operator + " " + start;
        };
    }

    private static String nullSafeEquality(String column, Literal<?> literal) {
        return "(" + column + " IS NOT NULL AND " + comparison(column, "=", literal) + ")";
    }

    private static String membership(String column, List<? extends Literal<?>> literals) {
        if (literals.isEmpty()) {
            throw new Declined();
        }
        Literal<?> typed = literals.get(0);
        return isTime(typed.dataType())
                ? literals.stream()
                        .map(literal -> comparison(column, "=", literal))
                        .collect(joining(" OR ", "(", ")"))
                : literals.stream().map(PushDown::value).collect(joining(", ", operand(column, typed) + " IN (", ")"));
    }

    private static String like(Expression[] operands, String before, String after) {
        Literal<?> part = literal(operands[1]);
        if (!part.dataType().equals(DataTypes.StringType)) {
            throw new Declined();
        }
        String pattern = before + text(part).replaceAll("[%_!]", "!$0") + after;
        return operand(column(operands[0]), part) + " LIKE " + quote(pattern) + " ESCAPE '!'";
    }

    private static String operand(String column, Literal<?> other) {
        return other.dataType().equals(DataTypes.StringType) ? "as_text(" + column + ")" : column;
    }

    private static String column(Expression expression) {
        if (expression instanceof NamedReference reference && reference.fieldNames().length == 1) {
            return '"' + reference.fieldNames()[0].replace("\"", "\"\"") + '"';
        }
        throw new Declined();
    }

    /** NULL is declined, as Spark fails when it describes a pushed NULL of some types. */
    private static Literal<?> literal(Expression expression) {
        if (expression instanceof Literal<?> literal && literal.value() != null) {
            return literal;
        }
        throw new Declined();
    }

    private static String value(Literal<?> literal) {
        DataType type = literal.dataType();
        Object value = literal.value();

        if (type.equals(DataTypes.StringType)) {
            return quote(text(literal));
        }
        if (type.equals(DataTypes.DateType)) {
            return "DATE '"
                    + inRange(LocalDate.ofEpochDay((Integer) value).atStartOfDay())
                            .toLocalDate() + "'";
        }
        if (value instanceof Float || value instanceof Double) {
            return "CAST('" + value + (value instanceof Float ? "' AS REAL)" : "' AS DOUBLE)");
        }
        if (value instanceof Decimal decimal) {
            return decimal.toJavaBigDecimal().toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return "X'" + HexFormat.of().formatHex(bytes) + "'";
        }
        if (List.of(DataTypes.BooleanType, DataTypes.IntegerType, DataTypes.LongType)
                .contains(type)) {
            return value.toString();
        }
        throw new Declined();
    }

    private static boolean isTime(DataType type) {
        return type.equals(DataTypes.TimestampType)
                || type.equals(DataTypes.TimestampNTZType)
                || type instanceof DayTimeIntervalType;
    }

    private static String time(DataType type, long micros) {
        if (type instanceof DayTimeIntervalType) {
            if (micros < 0 || micros >= TimeUnit.DAYS.toMicros(1)) {
                throw new Declined();
            }
            return "TIME '" + ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(micros, ChronoUnit.MICROS)) + "'";
        }
        LocalDateTime reading = inRange(LocalDate.EPOCH.atStartOfDay().plus(micros, ChronoUnit.MICROS));
        String text = reading.toLocalDate() + " " + ISO_LOCAL_TIME.format(reading);
        return type.equals(DataTypes.TimestampType)
                ? "TIMESTAMP WITH TIME ZONE '" + text + "+00:00'"
                : "TIMESTAMP '" + text + "'";
    }

    private static LocalDateTime inRange(LocalDateTime time) {
        if (time.getYear() < FIRST_YEAR || time.getYear() > LAST_YEAR) {
            throw new Declined();
        }
        return time;
    }

    /** Spark's text may hold bytes that are not UTF-8, which would turn into the replacement character here. */
    private static String text(Literal<?> literal) {
        String text = literal.value().toString();
        if (text.indexOf('\uFFFD') >= 0) {
            throw new Declined();
        }
        return text;
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
