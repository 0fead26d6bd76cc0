package org.legacyfmt.sql.optimise;

import static org.legacyfmt.expression.Trait.CHEAP;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.VOLATILE;

import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Expression;

/** Sums up, for a whole expression, the {@link Trait}s that its calls have from their descriptors. */
final class Traits {
    private static final int TEXT_EFFORT = 3;
    private static final int FUNCTION_EFFORT = 10;
    private static final int SLOW_EFFORT = 100;

    private Traits() {}

    /** Whether it is deterministic and cannot fail, and so may be computed for any row, at any time. */
    static boolean isHarmless(Expression expression) {
        return (!(expression instanceof Call call) || (call.has(INFALLIBLE) && !call.has(VOLATILE)))
                && expression.arguments().stream().allMatch(Traits::isHarmless);
    }

    /** The rough work for one row, in comparisons of numbers. */
    static int effort(Expression expression) {
        int own = expression instanceof Call call ? ownEffort(call) : 0;
        return own + expression.arguments().stream().mapToInt(Traits::effort).sum();
    }

    private static int ownEffort(Call call) {
        if (!call.has(CHEAP)) {
            return call.has(EXPENSIVE) ? SLOW_EFFORT : FUNCTION_EFFORT;
        }
        return call.arguments().stream().anyMatch(each -> each.type().kind().storage() == Kind.Storage.BYTES)
                ? TEXT_EFFORT
                : 1;
    }
}
