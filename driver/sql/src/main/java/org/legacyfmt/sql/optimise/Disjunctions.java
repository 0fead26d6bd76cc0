package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;

/** Makes an OR cheaper to test. Tools write ones with thousands of branches. */
final class Disjunctions {
    private static final int BRANCHES_WORTH_A_SIEVE = 8;

    private Disjunctions() {}

    /** Takes out what all branches share, which may be the key of a join. */
    static Expression simplify(Logic or) {
        List<List<Expression>> branches =
                or.arguments().stream().map(Logic::conjuncts).toList();
        List<Expression> shared = branches.get(0).stream()
                .filter(each -> branches.stream().allMatch(branch -> branch.contains(each)))
                .filter(Traits::isHarmless)
                .toList();
        if (shared.isEmpty()) {
            return gatherEqualities(or.arguments());
        }
        List<Expression> rests = branches.stream()
                .map(branch -> Logic.and(
                        branch.stream().filter(each -> !shared.contains(each)).toList()))
                .toList();
        return Logic.and(concat(shared, List.of(gatherEqualities(rests))));
    }

    /** From a long OR over several columns, derives an IN list for each column, which is cheap to test before the OR. */
    static List<Expression> sieves(Expression condition) {
        BitSet columns = condition.columns();
        if (!(condition instanceof Logic)
                || condition.arguments().size() < BRANCHES_WORTH_A_SIEVE
                || columns.cardinality() < 2) {
            return List.of();
        }
        List<Expression> implied = columns.stream()
                .mapToObj(column -> Expressions.range(column, column + 1))
                .map(only -> Conjuncts.implied(condition, test -> isLookup(test) && Expressions.readsOnly(test, only)))
                .toList();
        return Conjuncts.normalise(implied);
    }

    /** Turns {@code x = 1 OR x = 2} into {@code x IN (1, 2)}, in the place of the first. */
    private static Expression gatherEqualities(List<Expression> branches) {
        Map<Expression, Set<Expression>> values = new HashMap<>();
        for (Expression branch : branches) {
            if (isLookup(branch)) {
                values.computeIfAbsent(branch.arguments().get(0), subject -> new LinkedHashSet<>())
                        .add(branch.arguments().get(1));
            }
        }
        List<Expression> gathered = new ArrayList<>();
        for (Expression branch : branches) {
            if (!isLookup(branch)) {
                gathered.add(branch);
                continue;
            }
            Expression subject = branch.arguments().get(0);
            Set<Expression> members = values.remove(subject);
            if (members != null) {
                gathered.add(members.size() == 1 ? branch : Comparisons.in(subject, List.copyOf(members)));
            }
        }
        return Logic.or(gathered);
    }

    private static boolean isLookup(Expression test) {
        return test.isCallOf(Comparison.EQUAL.symbol())
                && test.arguments().get(1) instanceof Constant
                && Traits.isHarmless(test);
    }
}
