package org.legacyfmt.sql.optimise;

import java.util.List;
import java.util.Set;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;

/** What is known of each function. One that is not listed may fail, may be slow, and may make a value of NULL. */
final class Traits {
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");
    private static final Set<String> TESTS = Set.of("=", "<>", "<", "<=", ">", ">=", Comparisons.IN, Conditions.NOT);
    private static final Set<String> TESTS_OF_NULL = Set.of(Comparisons.NOT_DISTINCT, Conditions.IS_NULL);
    private static final Set<String> PATTERNS = Set.of("like", "ilike");

    /** Defined for every argument, and NULL for NULL. */
    private static final Set<String> TOTAL = Set.of(
            "KEY",
            "starts_with",
            "ends_with",
            "contains",
            "lower",
            "upper",
            "length",
            "char_length",
            "btrim",
            "ltrim",
            "rtrim",
            "year",
            "quarter",
            "month",
            "day",
            "hour",
            "minute");

    private static final Set<String> SLOW_FAMILIES = Set.of("regexp", "similar", "json", "->", "md5", "sha", "to_");
    private static final int TEXT_EFFORT = 3;
    private static final int FUNCTION_EFFORT = 10;
    private static final int SLOW_EFFORT = 100;

    private Traits() {}

    /** Whether it is deterministic and cannot fail, and so may be computed for any row, at any time. */
    static boolean isHarmless(Expression expression) {
        return (!(expression instanceof Call call) || cannotFail(call))
                && expression.arguments().stream().allMatch(Traits::isHarmless);
    }

    /** Whether it is NULL if any argument is. */
    static boolean isStrict(Call call) {
        String name = call.name();
        return TESTS.contains(name)
                || ARITHMETIC.contains(name)
                || PATTERNS.contains(name)
                || TOTAL.contains(name)
                || name.startsWith(Casts.NAME_PREFIX);
    }

    /** The rough work for one row, in comparisons of numbers. */
    static int effort(Expression expression) {
        int own = expression instanceof Call call ? ownEffort(call) : 0;
        return own + expression.arguments().stream().mapToInt(Traits::effort).sum();
    }

    private static int ownEffort(Call call) {
        String name = call.name();
        if (Precheck.is(call) || SLOW_FAMILIES.stream().anyMatch(name::startsWith)) {
            return SLOW_EFFORT;
        }
        boolean readsText =
                call.arguments().stream().anyMatch(each -> each.type().kind().storage() == Kind.Storage.BYTES);
        if (TESTS.contains(name) || TESTS_OF_NULL.contains(name) || ARITHMETIC.contains(name)) {
            return readsText ? TEXT_EFFORT : 1;
        }
        return name.startsWith(Casts.NAME_PREFIX)
                        && !readsText
                        && !call.type().kind().isText()
                ? 1
                : FUNCTION_EFFORT;
    }

    private static boolean cannotFail(Call call) {
        String name = call.name();
        List<Expression> arguments = call.arguments();
        if (name.startsWith(Casts.NAME_PREFIX)) {
            DataType from = arguments.get(0).type();
            Kind target = call.type().kind();
            return CommonTypes.widens(from, call.type()) || (from.kind().isText() && target == Kind.VARCHAR);
        }
        if (ARITHMETIC.contains(name)) {
            return call.type().kind().isFloating() || staysInRange(call);
        }
        if (PATTERNS.contains(name)) {
            // Only an escape character can make a pattern malformed.
            return arguments.size() == 2;
        }
        return TESTS.contains(name) || TESTS_OF_NULL.contains(name) || TOTAL.contains(name) || Precheck.is(call);
    }

    private static boolean staysInRange(Call call) {
        if (!call.arguments().stream().allMatch(each -> each.type().kind().isExactNumber())) {
            return false;
        }
        if (call.name().equals("/") || call.name().equals("%")) {
            return call.arguments().get(1) instanceof Constant divisor
                    && divisor.value() instanceof Number number
                    && number.doubleValue() >= 1;
        }
        return call.type().kind() == Kind.DECIMAL
                ? call.type().precision() < DataType.MAX_DECIMAL_PRECISION
                : call.arguments().stream().noneMatch(each -> each.type().kind() == Kind.BIGINT);
    }
}
