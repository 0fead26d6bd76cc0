package org.legacyfmt.function;

import static java.lang.Math.max;
import static java.math.RoundingMode.HALF_UP;
import static org.legacyfmt.expression.CommonTypes.isLengthOfTime;
import static org.legacyfmt.expression.CommonTypes.isPointInTime;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.CastLoops;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.TextValues;

/** Arithmetic on dates, times and intervals, with PostgreSQL's result types, exact to the nanosecond. */
final class TimeArithmetic {
    private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(Ticks.SECONDS_PER_DAY);

    private TimeArithmetic() {}

    static boolean isTemporal(Expression operand) {
        return isPointInTime(kindOf(operand)) || isLengthOfTime(kindOf(operand));
    }

    static Expression apply(String operator, Expression leftOperand, Expression rightOperand) {
        Expression left = readPoint(leftOperand, rightOperand);
        Expression right = readPoint(rightOperand, leftOperand);
        if (kindOf(left) == Kind.NULL || kindOf(right) == Kind.NULL) {
            return Constant.NULL;
        }
        return switch (operator) {
            case "+" -> rank(left) >= rank(right) ? shift(operator, left, right) : shift(operator, right, left);
            case "-" -> shift(operator, CommonTypes.readAs(left, right.type()), right);
            case "*" -> isTemporal(left) ? scale(operator, left, right) : scale(operator, right, left);
            default -> isTemporal(right) ? ratio(operator, left, right) : scale(operator, left, right);
        };
    }

    /** Beside a length of time, text that starts with a date is a point in time, zoned if it names a zone. */
    private static Expression readPoint(Expression operand, Expression other) {
        return isLengthOfTime(kindOf(other)) && TextValues.startsWithDate(textOf(operand))
                ? CommonTypes.readAs(operand, DataType.timestampTz(0))
                : operand;
    }

    private static String textOf(Expression operand) {
        return operand instanceof Constant constant && constant.value() instanceof String text ? text.strip() : "";
    }

    /** Orders the operands of a sum: the one of higher rank is shifted by the other, as a date is by an interval. */
    private static int rank(Expression operand) {
        Kind kind = kindOf(operand);
        return isPointInTime(kind) ? 3 : kind == Kind.TIME ? 2 : isLengthOfTime(kind) ? 1 : 0;
    }

    private static Expression shift(String operator, Expression left, Expression rightOperand) {
        boolean adds = operator.equals("+");
        Expression right = readOperand(rightOperand, left.type(), adds);
        Kind first = kindOf(left);
        Kind second = kindOf(right);
        int scale = max(scaleOf(left), scaleOf(right));
        DataType length = DataType.temporal(Kind.DURATION, scale);
        if (first == Kind.DATE && second.isExactNumber() && right.type().scale() == 0) {
            Expression days = second.isInteger() ? right : Casts.cast(right, DataType.BIGINT);
            return addDays(left, adds ? days : Arithmetic.negate(days));
        }
        if (first == Kind.DATE && second == Kind.DATE && !adds) {
            return Arithmetic.subtract(Casts.relabel(left, DataType.INTEGER), Casts.relabel(right, DataType.INTEGER));
        }
        if (isPointInTime(first) && isPointInTime(second) && !adds) {
            List<Expression> points = CommonTypes.unify(operator, List.of(left, right));
            return Calls.longs(
                    operator,
                    length,
                    points,
                    LongLoops::subtract,
                    values -> Ticks.sinceEpoch((LocalDateTime) values[0])
                            .minus(Ticks.sinceEpoch((LocalDateTime) values[1])));
        }
        if (isPointInTime(first) && isLengthOfTime(second)) {
            DataType type = DataType.temporal(first == Kind.DATE ? Kind.TIMESTAMP : first, scale);
            return second == Kind.INTERVAL
                    ? addCalendar(operator, Casts.cast(left, type), right, adds ? 1 : -1)
                    : addTicks(operator, type, Casts.cast(left, type), Casts.cast(right, length));
        }
        if (!isLengthOfTime(first) || !isLengthOfTime(second)) {
            throw Arithmetic.undefined(operator, left, right);
        }
        if (first != Kind.TIME && (first == Kind.INTERVAL || second == Kind.INTERVAL)) {
            return addIntervals(operator, left, right, adds ? 1 : -1);
        }
        if (first != Kind.TIME
                && left instanceof Constant
                && right instanceof Constant
                && addIntervals(operator, left, right, adds ? 1 : -1) instanceof Constant sum
                && sum.value() instanceof Interval interval) {
            return Constant.ofInterval(interval);
        }
        if (first == Kind.TIME && second == Kind.INTERVAL) {
            return shift(
                    operator,
                    left,
                    Calls.strict(
                            "TIME_PART",
                            DataType.hours(scale),
                            List.of(right),
                            values -> ((Interval) values[0]).time()));
        }
        DataType type = left.type().countsHours() && right.type().countsHours() ? DataType.hours(scale) : length;
        Expression moved = addTicks(operator, type, Casts.cast(left, length), Casts.cast(right, length));
        return first == Kind.TIME && second != Kind.TIME ? onClock(moved) : moved;
    }

    /** Text after a point in time is an interval, days for a date, or in a subtraction perhaps another point. */
    private static Expression readOperand(Expression operand, DataType other, boolean adds) {
        String text = textOf(operand);
        if (other.kind() == Kind.DATE && text.matches("[+-]?\\d{1,7}")) {
            return CommonTypes.readAs(operand, DataType.INTEGER);
        }
        boolean isPoint = !adds && isPointInTime(other.kind()) && TextValues.startsWithDate(text);
        return CommonTypes.readAs(operand, isPoint ? other : DataType.INTERVAL);
    }

    private static Expression addDays(Expression date, Expression days) {
        Calls.LongLoop loop = (operands, result, size) -> {
            boolean fits = LongLoops.add(operands, result, size);
            for (int row = 0; row < size; row++) {
                fits &= (int) result[row] == result[row];
            }
            return fits;
        };
        return Calls.longs(
                "+",
                DataType.DATE,
                List.of(date, days),
                loop,
                values -> ((LocalDate) values[0]).plusDays((Long) values[1]));
    }

    private static Expression addTicks(String operator, DataType type, Expression left, Expression right) {
        boolean adds = operator.equals("+");
        return Calls.longs(
                operator, type, List.of(left, right), adds ? LongLoops::add : LongLoops::subtract, values -> {
                    Duration step = adds ? (Duration) values[1] : ((Duration) values[1]).negated();
                    return values[0] instanceof LocalDateTime time
                            ? time.plus(step)
                            : ((Duration) values[0]).plus(step);
                });
    }

    private static Expression addCalendar(String operator, Expression time, Expression interval, long sign) {
        DataType type = time.type();
        List<Expression> operands = List.of(time, interval);
        Calls.Body exact = values -> {
            Interval step = (Interval) values[1];
            return ((LocalDateTime) values[0])
                    .plusMonths(sign * step.months())
                    .plusDays(sign * step.days())
                    .plus(step.time().multipliedBy(sign));
        };
        return Calls.of(
                operator,
                type,
                operands,
                Set.of(),
                () -> new CalendarShift(type, sign, Calls.exactKernel(operator, type, operands, exact)));
    }

    private static Expression addIntervals(String operator, Expression left, Expression right, long sign) {
        List<Expression> intervals = List.of(Casts.cast(left, DataType.INTERVAL), Casts.cast(right, DataType.INTERVAL));
        return Calls.strict(operator, DataType.INTERVAL, intervals, values -> {
            Interval first = (Interval) values[0];
            Interval second = (Interval) values[1];
            return new Interval(
                    Math.toIntExact(first.months() + sign * second.months()),
                    Math.toIntExact(first.days() + sign * second.days()),
                    first.time().plus(second.time().multipliedBy(sign)));
        });
    }

    /** A TIME goes round at midnight, as the standard says. */
    private static Expression onClock(Expression length) {
        int scale = length.type().scale();
        return Calls.longs(
                "TIME_OF_DAY",
                DataType.time(scale),
                List.of(length),
                CastLoops.timeOfDay(Ticks.perDay(scale)),
                values -> {
                    Duration time = (Duration) values[0];
                    return Duration.ofSeconds(Math.floorMod(time.getSeconds(), Ticks.SECONDS_PER_DAY), time.getNano());
                });
    }

    private static Expression scale(String operator, Expression length, Expression factorOperand) {
        Expression factor = CommonTypes.readAs(factorOperand, DataType.INTEGER);
        if (!isLengthOfTime(kindOf(length)) || !kindOf(factor).isNumber() || operator.equals("%")) {
            throw Arithmetic.undefined(operator, length, factor);
        }
        boolean divides = operator.equals("/");
        Calls.Body body = values -> {
            BigDecimal number = Decimals.of(values[1]);
            BigDecimal times = divides ? BigDecimal.ONE : number;
            BigDecimal over = divides ? Arithmetic.divisor(number) : BigDecimal.ONE;
            return values[0] instanceof Interval interval
                    ? scale(interval, times, over)
                    : quotient(Ticks.seconds((Duration) values[0]).multiply(times), over);
        };
        List<Expression> operands = List.of(length, factor);
        if (kindOf(length) == Kind.INTERVAL) {
            return Calls.strict(operator, DataType.INTERVAL, operands, body);
        }
        return !divides && kindOf(factor).isInteger()
                ? Calls.longs(operator, durationLike(length, scaleOf(length)), operands, LongLoops::multiply, body)
                : Calls.strict(operator, durationLike(length, DataType.NANO_SCALE), operands, body);
    }

    private static DataType durationLike(Expression length, int scale) {
        return length.type().countsHours() ? DataType.hours(scale) : DataType.temporal(Kind.DURATION, scale);
    }

    /** A fraction of a month goes into the days, at 30 a month, and a fraction of a day into the time. */
    private static Interval scale(Interval interval, BigDecimal times, BigDecimal over) {
        BigDecimal[] months =
                BigDecimal.valueOf(interval.months()).multiply(times).divideAndRemainder(over);
        BigDecimal[] days = BigDecimal.valueOf(interval.days())
                .multiply(times)
                .add(months[1].multiply(BigDecimal.valueOf(Interval.DAYS_PER_MONTH)))
                .divideAndRemainder(over);
        BigDecimal seconds = Ticks.seconds(interval.time()).multiply(times).add(days[1].multiply(SECONDS_PER_DAY));
        return new Interval(months[0].intValueExact(), days[0].intValueExact(), quotient(seconds, over));
    }

    private static Duration quotient(BigDecimal seconds, BigDecimal over) {
        return Ticks.ofSeconds(seconds.divide(over, DataType.NANO_SCALE, HALF_UP), HALF_UP);
    }

    private static Expression ratio(String operator, Expression left, Expression right) {
        if (!isLengthOfTime(kindOf(left)) || !isLengthOfTime(kindOf(right))) {
            throw Arithmetic.undefined(operator, left, right);
        }
        boolean divides = operator.equals("/");
        List<Expression> lengths = List.of(Casts.cast(left, DataType.DURATION), Casts.cast(right, DataType.DURATION));
        return Calls.strict(operator, divides ? DataType.DOUBLE : DataType.DURATION, lengths, values -> {
            BigDecimal dividend = Ticks.seconds((Duration) values[0]);
            BigDecimal divisor = Arithmetic.divisor(Ticks.seconds((Duration) values[1]));
            return divides
                    ? (Object) dividend.divide(divisor, MathContext.DECIMAL128).doubleValue()
                    : quotient(dividend.remainder(divisor), BigDecimal.ONE);
        });
    }

    private static int scaleOf(Expression operand) {
        if (kindOf(operand) != Kind.INTERVAL) {
            return operand.type().scale();
        }
        return operand instanceof Constant constant && constant.value() instanceof Interval interval
                ? Constant.scaleOf(interval.time())
                : DataType.NANO_SCALE;
    }

    private static Kind kindOf(Expression operand) {
        return operand.type().kind();
    }
}
