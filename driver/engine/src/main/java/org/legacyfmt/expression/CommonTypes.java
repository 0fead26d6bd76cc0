package org.legacyfmt.expression;

import static java.lang.Math.max;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Finds the type in which values of different types meet: in CASE, UNION, a join or a comparison. */
public final class CommonTypes {
    private CommonTypes() {}

    /** Casts the expressions to their common type. A text constant beside other types is read as one of those. */
    public static List<Expression> unify(String where, List<Expression> expressions) {
        DataType typed = of(
                where,
                expressions.stream()
                        .filter(expression -> !isTextConstant(expression))
                        .map(Expression::type)
                        .toList());
        List<Expression> read = expressions.stream()
                .map(expression -> typed.kind() == Kind.JSON ? readAsJson(expression) : readAs(expression, typed))
                .toList();
        DataType common = of(where, read.stream().map(Expression::type).toList());
        return read.stream().map(expression -> Casts.cast(expression, common)).toList();
    }

    /** Reads a text constant as a value like those of the type, with all its digits. Anything else stays as it is. */
    public static Expression readAs(Expression expression, DataType like) {
        if (!isTextConstant(expression) || like.kind().isText() || like.kind() == Kind.NULL) {
            return expression;
        }
        return ((Constant) expression).value() instanceof String text
                ? TextValues.parseLike(text, like)
                : Constant.NULL;
    }

    /** Text that is not JSON stays text, so that {@code coalesce(j, 'none')} works. */
    public static Expression readAsJson(Expression expression) {
        return expression instanceof Constant constant
                        && constant.value() instanceof String text
                        && JsonSyntax.isValid(text)
                ? new Constant(text, DataType.JSON)
                : expression;
    }

    public static DataType of(String where, List<DataType> types) {
        DataType common = DataType.NULL;
        for (DataType type : types) {
            DataType soFar = common;
            common = find(soFar, type)
                    .orElseThrow(() -> new QueryException(
                            SqlState.TYPE_MISMATCH, where + " cannot mix " + soFar + " and " + type + "; add a CAST"));
        }
        return common;
    }

    /** An exact number's type as a decimal. */
    public static DataType asDecimal(DataType type) {
        return switch (type.kind()) {
            case NULL, TINYINT -> DataType.decimal(3, 0);
            case SMALLINT -> DataType.decimal(5, 0);
            case INTEGER -> DataType.decimal(10, 0);
            case BIGINT -> DataType.decimal(19, 0);
            default -> type;
        };
    }

    public static boolean isTextConstant(Expression expression) {
        return expression instanceof Constant && expression.type().kind() == Kind.VARCHAR;
    }

    private static Optional<DataType> find(DataType left, DataType right) {
        Kind first = left.kind();
        Kind second = right.kind();
        if (left.equals(right) || second == Kind.NULL) {
            return Optional.of(left);
        }
        if (first == Kind.NULL) {
            return Optional.of(right);
        }
        if (first.isNumber() && second.isNumber()) {
            return Optional.of(number(left, right));
        }
        if (first.isText() && second.isText()) {
            return Optional.of(DataType.VARCHAR.withCollation(collation(left, right)));
        }
        int scale = max(left.scale(), right.scale());
        if (isPointInTime(first) && isPointInTime(second)) {
            boolean zoned = first == Kind.TIMESTAMP_TZ || second == Kind.TIMESTAMP_TZ;
            return Optional.of(zoned ? DataType.timestampTz(scale) : DataType.timestamp(scale));
        }
        if (left.countsHours() && right.countsHours() && (first == Kind.DURATION || second == Kind.DURATION)) {
            return Optional.of(DataType.hours(scale));
        }
        if (isLengthOfTime(first) && isLengthOfTime(second)) {
            return Optional.of(
                    first == Kind.INTERVAL || second == Kind.INTERVAL
                            ? DataType.INTERVAL
                            : DataType.temporal(first == second ? first : Kind.DURATION, scale));
        }
        if (first == second && left.children().size() == right.children().size()) {
            List<DataType> children = Streams.zip(
                            left.children().stream(), right.children().stream(), CommonTypes::find)
                    .flatMap(Optional::stream)
                    .toList();
            return children.size() == left.children().size()
                    ? Optional.of(new DataType(first, 0, 0, children, null))
                    : Optional.empty();
        }
        return Optional.empty();
    }

    /** The collation of text made from both: a collation wins over none, and the left one over the right. */
    public static @Nullable String collation(DataType left, DataType right) {
        return left.collation() != null ? left.collation() : right.collation();
    }

    private static DataType number(DataType left, DataType right) {
        if (left.kind().isFloating() || right.kind().isFloating()) {
            return DataType.DOUBLE;
        }
        DataType first = asDecimal(left);
        DataType second = asDecimal(right);
        if (left.kind().isInteger() && right.kind().isInteger()) {
            return first.precision() >= second.precision() ? left : right;
        }
        int scale = max(first.scale(), second.scale());
        return DataType.decimal(
                max(first.precision() - first.scale(), second.precision() - second.scale()) + scale, scale);
    }

    /** Whether a cast keeps every number or time, though perhaps to the nearest DOUBLE. */
    public static boolean widens(DataType from, DataType to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (source.isNumber() && target == Kind.DOUBLE) {
            return true;
        }
        if (source.isExactNumber() && (target == Kind.DECIMAL || (source.isInteger() && target.isInteger()))) {
            return to.scale() >= from.scale() && wholeDigits(to) >= wholeDigits(from);
        }
        boolean sameFamily = (isPointInTime(source) && target.isTimestamp())
                || (source == Kind.TIME && target == Kind.TIME)
                || ((source == Kind.TIME || source == Kind.DURATION) && target == Kind.DURATION);
        return sameFamily && to.scale() >= from.scale();
    }

    private static int wholeDigits(DataType number) {
        return asDecimal(number).precision() - number.scale();
    }

    public static boolean isPointInTime(Kind kind) {
        return kind == Kind.DATE || kind.isTimestamp();
    }

    public static boolean isLengthOfTime(Kind kind) {
        return kind == Kind.TIME || kind == Kind.DURATION || kind == Kind.INTERVAL;
    }
}
