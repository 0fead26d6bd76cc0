package org.legacyfmt.sql.optimise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;

/** Lists of conditions that a row must all pass, in order. Here UNKNOWN is as good as FALSE. */
final class Conjuncts {
    /** The conjuncts to test beneath an operator, and those to test above it. */
    record Split(List<Expression> below, List<Expression> above) {}

    private Conjuncts() {}

    /** Flattens ANDs, takes out of each OR what all its branches share, and drops repeats. */
    static List<Expression> normalise(List<Expression> conditions) {
        Set<Expression> conjuncts = new LinkedHashSet<>();
        conditions.forEach(condition -> conjuncts.addAll(Logic.conjuncts(simplify(condition))));
        return List.copyOf(conjuncts);
    }

    static boolean isFalse(List<Expression> normalised) {
        return normalised.contains(Constant.FALSE);
    }

    /**
     * Splits conjuncts by whether they can move beneath an operator. For one that must stay, a weaker condition moves.
     *
     * @param movable whether the operator lets a condition through
     * @param dropsRows whether the operator drops rows, so that a condition beneath it would see more of them
     */
    static Split split(List<Expression> conjuncts, Predicate<Expression> movable, boolean dropsRows) {
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            boolean seesSameRows = !dropsRows && above.isEmpty() && conjunct.isDeterministic();
            if (movable.test(conjunct) && (seesSameRows || Traits.isHarmless(conjunct))) {
                below.add(conjunct);
            } else {
                above.add(conjunct);
                below.addAll(Logic.conjuncts(implied(conjunct, movable)));
            }
        }
        return new Split(below, above);
    }

    /** A harmless condition, made of the usable parts of this one, that holds wherever this one does. */
    static Expression implied(Expression condition, Predicate<Expression> usable) {
        if (condition instanceof Logic) {
            return condition.mapArguments(operand -> implied(operand, usable));
        }
        if (!condition.isDeterministic() || !usable.test(condition)) {
            return Constant.TRUE;
        }
        return Traits.isHarmless(condition) ? condition : Precheck.of(condition);
    }

    /** Sorts by a rank, but leaves a conjunct that can fail behind all that came before it. */
    static List<Expression> order(List<Expression> conjuncts, Comparator<Expression> rank) {
        List<Expression> ordered = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            int place = ordered.size();
            if (Traits.isHarmless(conjunct)) {
                while (place > 0 && rank.compare(conjunct, ordered.get(place - 1)) < 0) {
                    place--;
                }
            }
            ordered.add(place, conjunct);
        }
        return ordered;
    }

    private static Expression simplify(Expression condition) {
        if (condition instanceof Constant constant && constant.value() == null) {
            return Constant.FALSE;
        }
        if (!(condition instanceof Logic)) {
            return condition;
        }
        Expression simpler = condition.mapArguments(Conjuncts::simplify);
        return simpler instanceof Logic logic && !logic.isAnd() ? Disjunctions.simplify(logic) : simpler;
    }
}
