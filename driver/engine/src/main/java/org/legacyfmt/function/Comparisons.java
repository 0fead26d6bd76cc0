package org.legacyfmt.function;

import static java.math.RoundingMode.FLOOR;
import static java.util.Objects.requireNonNull;
import static org.legacyfmt.expression.Trait.CHEAP;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.NEVER_NULL;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.Trait;

/**
 * Builds comparisons. The result compares two keys of the same kind and scale, with a constant on the right and, where
 * that is exact, in the other side's own type: so a column stays bare, and its scan can be pruned.
 */
public final class Comparisons {
    public static final String IN = "IN";
    public static final String NOT_DISTINCT = "<=>";

    private static final String COMPARISON = "A comparison";
    private static final ImmutableSet<Trait> TRAITS = ImmutableSet.of(INFALLIBLE, CHEAP);

    private Comparisons() {}

    public static Expression compare(Comparison operator, Expression left, Expression right) {
        if (Collate.isExplicit(left) || Collate.isExplicit(right)) {
            List<Expression> sides = Collate.spread(List.of(left, right));
            return compare(operator, sides.get(0), sides.get(1));
        }
        if (constancy(left) > constancy(right)) {
            return compare(operator.swapped(), right, left);
        }
        Expression other = CommonTypes.readAs(right, left.type());
        if (isNullConstant(other) || left.type().kind() == Kind.NULL) {
            return new Constant(null, DataType.BOOLEAN);
        }
        if (other instanceof Constant constant
                && onSameScale(left.type().kind(), other.type().kind())) {
            return compareInOwnUnits(operator, left, constant);
        }
        List<Expression> keys = keys(left, other);
        if (left.type().kind() == Kind.VARCHAR
                && other.type().kind() == Kind.VARCHAR
                && other instanceof Constant constant
                && constant.value() instanceof String text) {
            return Calls.of(
                    operator.symbol(), DataType.BOOLEAN, keys, TRAITS, new CollatedComparison.OfKeys(operator, text));
        }
        return call(operator, keys);
    }

    public static Expression notDistinct(Expression left, Expression right) {
        List<Expression> keys = keys(left, right);
        if (isNullConstant(keys.get(0)) || isNullConstant(keys.get(1))) {
            return Conditions.isNull(isNullConstant(keys.get(0)) ? right : left);
        }
        return Calls.of(
                NOT_DISTINCT,
                DataType.BOOLEAN,
                keys,
                Set.of(NEVER_NULL, INFALLIBLE, CHEAP),
                CompareKernel::notDistinct);
    }

    /** {@code value IN (candidates)}. The constants among them go into one set. */
    public static Expression in(Expression value, List<Expression> candidates) {
        List<Expression> members = new ArrayList<>();
        List<Expression> others = new ArrayList<>();
        Expression key = Keys.of(value);
        for (Expression candidate : candidates) {
            Expression test = compare(Comparison.EQUAL, value, candidate);
            Optional<Expression> member = memberOf(test, key);
            member.ifPresentOrElse(members::add, () -> others.add(test));
        }
        if (members.size() == 1) {
            others.add(0, call(Comparison.EQUAL, List.of(key, members.get(0))));
        } else if (!members.isEmpty()) {
            Constant set = new Constant(
                    members.stream().map(member -> ((Constant) member).value()).toList(),
                    DataType.array(members.get(0).type()));
            others.add(0, Calls.of(IN, DataType.BOOLEAN, List.of(key, set), TRAITS, InKernel.over(set)));
        }
        return Logic.or(others);
    }

    /** Both sides as keys of one kind and scale. Text beside another type is read as that type, at full precision. */
    public static List<Expression> keys(Expression left, Expression right) {
        List<Expression> operands = Collate.spread(List.of(left, right));
        Expression first = readText(operands.get(0), right.type());
        Expression second = readText(operands.get(1), first.type());
        if (isBooleanAndInteger(first, second) || isBooleanAndInteger(second, first)) {
            return List.of(Casts.relabel(first, DataType.BIGINT), Casts.relabel(second, DataType.BIGINT));
        }
        if (isPlainMatch(first.type(), second.type())) {
            return List.of(first, second);
        }
        if (first.type().kind() == Kind.CHAR
                && second instanceof Constant constant
                && constant.value() instanceof String text) {
            // Pads the constant instead of trimming the column, which gives the same answer for any text that fits the
            // CHAR.
            String trimmed = CharMatcher.is(' ').trimTrailingFrom(text);
            if (first.type().collation() == null
                    && constant.type().collation() == null
                    && trimmed.codePointCount(0, trimmed.length())
                            <= first.type().precision()) {
                return List.of(first, Casts.cast(constant, first.type()));
            }
        }
        if (meetAsReals(first.type(), second.type())) {
            return List.of(Casts.cast(first, DataType.REAL), Casts.cast(second, DataType.REAL));
        }
        boolean isPadded = first.type().kind() == Kind.CHAR || second.type().kind() == Kind.CHAR;
        List<Expression> sides = isPadded ? List.of(unpadded(first), unpadded(second)) : List.of(first, second);
        return CommonTypes.unify(COMPARISON, sides).stream().map(Keys::of).toList();
    }

    /** Beside a REAL, the decimal 0.1 means the REAL that prints as 0.1, which as a DOUBLE it would not equal. */
    public static boolean meetAsReals(DataType left, DataType right) {
        return EnumSet.of(left.kind(), right.kind()).equals(EnumSet.of(Kind.REAL, Kind.DECIMAL));
    }

    /**
     * Turns an inequality that widens one side to the scale of the other, such as an average, into one that rounds that other
     * side instead, if it passes a test. The widened values would often outgrow a long. Anything else stays as it is.
     */
    public static Expression roundFinerSide(Expression condition, Predicate<Expression> mayBeRounded) {
        Comparison given = condition instanceof Call call
                ? Comparison.bySymbol(call.name()).orElse(null)
                : null;
        for (int side = 0; side < 2 && given != null && given.holds(-1) != given.holds(1); side++) {
            Expression widened = condition.arguments().get(side);
            Expression finer = condition.arguments().get(1 - side);
            DataType type = widened.type();
            if (type.kind() == Kind.DECIMAL && widened.isCallOf(Casts.NAME_PREFIX + type) && mayBeRounded.test(finer)) {
                Expression coarse = widened.arguments().get(0);
                if (coarse.type().kind().isExactNumber()
                        && coarse.type().scale() < type.scale()
                        && CommonTypes.widens(coarse.type(), type)) {
                    Comparison operator = side == 0 ? given : given.swapped();
                    RoundingMode mode = operator.holds(-1) == operator.holds(0) ? FLOOR : RoundingMode.CEILING;
                    int scale = coarse.type().scale();
                    DataType rounded = DataType.decimal(type.precision(), scale);
                    return call(
                            operator,
                            List.of(
                                    Casts.relabel(coarse, rounded),
                                    Calls.strict(
                                            mode.name(),
                                            rounded,
                                            List.of(finer),
                                            values -> Decimals.of(values[0]).setScale(scale, mode))));
                }
            }
        }
        return condition;
    }

    static Expression call(Comparison operator, List<Expression> keys) {
        return Calls.of(operator.symbol(), DataType.BOOLEAN, keys, TRAITS, () -> new CompareKernel(operator));
    }

    private static int constancy(Expression side) {
        return CommonTypes.isTextConstant(side) ? 2 : side instanceof Constant ? 1 : 0;
    }

    private static Optional<Expression> memberOf(Expression test, Expression key) {
        List<Expression> sides = test.arguments();
        boolean isMember = test instanceof Call call
                && call.name().equals(Comparison.EQUAL.symbol())
                && sides.get(1) instanceof Constant
                && sides.get(0).equals(key);
        return isMember ? Optional.of(sides.get(1)) : Optional.empty();
    }

    private static Expression readText(Expression expression, DataType other) {
        Kind kind = other.kind();
        if (kind == Kind.JSON) {
            return CommonTypes.readAsJson(expression);
        }
        if (!expression.type().kind().isText() || kind.isText() || kind == Kind.NULL) {
            return expression;
        }
        if (CommonTypes.isTextConstant(expression)) {
            return CommonTypes.readAs(expression, other);
        }
        if (kind.isExactNumber()) {
            return Casts.cast(expression, Arithmetic.ANY_DECIMAL);
        }
        if (CommonTypes.isPointInTime(kind)) {
            return Casts.cast(
                    expression, DataType.temporal(kind == Kind.DATE ? Kind.TIMESTAMP : kind, DataType.NANO_SCALE));
        }
        return Casts.cast(expression, kind.isScaled() ? DataType.DURATION : other);
    }

    /** Whether vectors of the two types compare as they are. */
    private static boolean isPlainMatch(DataType left, DataType right) {
        Kind first = left.kind();
        Kind second = right.kind();
        if (first.isText() && second.isText()) {
            boolean samePadding = (first == Kind.CHAR) == (second == Kind.CHAR)
                    && (first != Kind.CHAR || left.precision() == right.precision());
            return samePadding
                    && (first != Kind.JSON || second != Kind.JSON)
                    && CommonTypes.collation(left, right) == null;
        }
        return (first.isInteger() && second.isInteger())
                || (first.isFloating() && second.isFloating())
                || (first == second && first.isScaled() && left.scale() == right.scale());
    }

    /** Beside a CHAR, no text's trailing spaces count, as in Tableau's engine. */
    private static Expression unpadded(Expression text) {
        if (text.type().kind() != Kind.VARCHAR) {
            return text;
        }
        DataType type = DataType.VARCHAR.withCollation(text.type().collation());
        return Calls.with(
                Calls.strict(
                        "UNPADDED",
                        type,
                        List.of(text),
                        values -> CharMatcher.is(' ').trimTrailingFrom((String) values[0])),
                INFALLIBLE);
    }

    /** Tools and q users write {@code flag = 1}. */
    private static boolean isBooleanAndInteger(Expression first, Expression second) {
        return first.type().kind() == Kind.BOOLEAN && second.type().kind().isInteger();
    }

    private static boolean isNullConstant(Expression expression) {
        return expression.type().kind() == Kind.NULL
                || (expression instanceof Constant constant && constant.value() == null);
    }

    private static boolean onSameScale(Kind left, Kind right) {
        return (left.isExactNumber() && right.isExactNumber())
                || (CommonTypes.isPointInTime(left) && CommonTypes.isPointInTime(right))
                || ((left == Kind.TIME || left == Kind.DURATION) && (right == Kind.TIME || right == Kind.DURATION));
    }

    /** Turns {@code x < 1.5} into {@code x <= 1}, and {@code x = 1.5} into a test that no value passes. */
    private static Expression compareInOwnUnits(Comparison operator, Expression left, Constant right) {
        DataType type = left.type();
        BigDecimal position = position(requireNonNull(right.value()));
        BigDecimal unit = Ticks.unit(type);
        BigDecimal units = position.divide(unit, 0, FLOOR);
        boolean isBetweenUnits = units.multiply(unit).compareTo(position) != 0;
        BigInteger floor = units.toBigInteger().add(BigInteger.valueOf(type.kind() == Kind.DATE ? Ticks.EPOCH_DAY : 0));
        if (!type.kind().isScaled() && floor.bitLength() >= (type.kind() == Kind.DATE ? Integer.SIZE : Long.SIZE)) {
            return unlessNull(left, operator.holds(-floor.signum()));
        }
        Constant bound = type.kind().isScaled()
                ? new Constant(Values.box(type, floor), type)
                : Constant.ofValue(Values.box(type, floor.longValue()));
        if (!isBetweenUnits) {
            return call(operator, List.of(left, bound));
        }
        if (operator.holds(-1) == operator.holds(1)) {
            return unlessNull(left, operator.holds(1));
        }
        return call(operator.holds(-1) ? Comparison.LESS_OR_EQUAL : Comparison.GREATER, List.of(left, bound));
    }

    private static BigDecimal position(Object value) {
        if (value instanceof LocalDate date) {
            return position(date.atStartOfDay());
        }
        if (value instanceof LocalDateTime time) {
            return position(Ticks.sinceEpoch(time));
        }
        if (value instanceof Duration length) {
            return Ticks.seconds(length);
        }
        return Decimals.of(value);
    }

    private static Expression unlessNull(Expression value, boolean answer) {
        Constant unknown = new Constant(null, DataType.BOOLEAN);
        return answer
                ? Logic.or(List.of(Conditions.not(Conditions.isNull(value)), unknown))
                : Logic.and(List.of(Conditions.isNull(value), unknown));
    }
}
