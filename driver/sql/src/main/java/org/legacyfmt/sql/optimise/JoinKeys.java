package org.legacyfmt.sql.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.legacyfmt.expression.Case;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Turns the equalities between the two sides of each join into keys. Comparisons already have keys for operands. */
final class JoinKeys {
    /** The operands of an equality, over the columns of a pair. */
    record Sides(Expression left, Expression right) {}

    /** An input, with the keys that must be computed for it. */
    private static final class Side {
        private final Plan input;
        private final int first;
        private final BitSet own;
        private final List<Expression> columns;

        Side(Plan input, int first) {
            this.input = input;
            this.first = first;
            this.columns = new ArrayList<>(Plans.columns(input));
            this.own = Expressions.range(first, first + columns.size());
        }

        /** A key that can fail is computed only for rows that pass the earlier conditions on this side. */
        int add(Expression key, List<Expression> earlier) {
            Expression guarded = key;
            if (!Traits.isHarmless(key)) {
                Expression guard = Conjuncts.implied(Logic.and(earlier), each -> Expressions.readsOnly(each, own));
                guarded = guard.equals(Constant.TRUE)
                        ? key
                        : new Case(key.type(), List.of(guard), List.of(key), new Constant(null, key.type()));
            }
            Expression column = Expressions.shift(guarded, -first);
            if (!columns.contains(column)) {
                columns.add(column);
            }
            return columns.indexOf(column);
        }

        Plan plan() {
            return columns.size() == own.cardinality() ? input : new Plan.Project(input, List.copyOf(columns));
        }
    }

    private JoinKeys() {}

    static Plan find(Plan plan) {
        Plan mapped = Plans.mapInputs(plan, JoinKeys::find);
        return mapped instanceof Plan.Join join && join.residual() != null ? withKeys(join) : mapped;
    }

    /** Empty unless the condition is an equality with one operand from each side. */
    static Optional<Sides> sides(Expression condition, int leftWidth) {
        if (!Expressions.isEquality(condition) || !condition.isDeterministic()) {
            return Optional.empty();
        }
        List<Expression> operands = condition.arguments();
        return Stream.of(new Sides(operands.get(0), operands.get(1)), new Sides(operands.get(1), operands.get(0)))
                .filter(sides -> {
                    BitSet left = sides.left().columns();
                    return !left.isEmpty()
                            && left.length() <= leftWidth
                            && sides.right().columns().nextSetBit(0) >= leftWidth;
                })
                .findFirst();
    }

    private static Plan withKeys(Plan.Join join) {
        int leftWidth = Nodes.width(join.left());
        Side left = new Side(join.left(), 0);
        Side right = new Side(join.right(), leftWidth);
        List<JoinKey> keys = new ArrayList<>();
        List<Expression> others = new ArrayList<>();
        for (Expression condition : Nodes.conditions(join)) {
            Optional<Sides> sides = sides(condition, leftWidth);
            if (sides.isPresent()) {
                keys.add(new JoinKey(
                        left.add(sides.get().left(), others),
                        right.add(sides.get().right(), others),
                        condition.isCallOf(Comparisons.NOT_DISTINCT)));
            } else {
                others.add(condition);
            }
        }
        int added = left.columns.size() - leftWidth;
        IntUnaryOperator positions = column -> column < leftWidth ? column : column + added;
        Plan keyed = new Plan.Join(
                join.type(),
                left.plan(),
                right.plan(),
                List.copyOf(keys),
                others.isEmpty() ? null : Logic.and(others).moveColumns(positions),
                join.buildsLeft());
        return Nodes.project(
                keyed,
                Plans.columns(join).stream()
                        .map(column -> column.moveColumns(positions))
                        .toList());
    }
}
