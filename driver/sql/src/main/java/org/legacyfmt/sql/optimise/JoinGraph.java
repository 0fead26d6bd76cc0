package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/**
 * A tree of inner, semi and anti joins, taken apart so that it can be put together in another order. Its expressions
 * number the columns of all inputs one after the other.
 */
final class JoinGraph {
    /** A plan whose columns have the numbers from {@code first} on. */
    record Input(Plan plan, int first, int width) {
        BitSet columns() {
            return Expressions.range(first, first + width);
        }
    }

    /** A semi or anti join. It only drops rows, so it can be applied to any subtree that has the columns that it reads. */
    record Restriction(JoinType type, Input right, List<Expression> conditions) {
        BitSet leftColumns() {
            BitSet columns = Logic.and(conditions).columns();
            columns.andNot(right.columns());
            return columns;
        }
    }

    private static final int MAX_INLINED_EFFORT = 20;

    private final UnaryOperator<Plan> planInput;
    private final List<Input> inputs = new ArrayList<>();
    private final List<Restriction> restrictions = new ArrayList<>();
    private final List<Expression> conjuncts = new ArrayList<>();
    private final List<Expression> outputs;
    private int width;

    /** Takes apart a plan for which {@link #isJoinTree} holds, and passes each input through the function. */
    JoinGraph(Plan plan, UnaryOperator<Plan> planInput) {
        this.planInput = planInput;
        this.outputs = add(plan);
    }

    static boolean isJoinTree(Plan plan) {
        if (plan instanceof Plan.Filter filter) {
            return filter.condition().isDeterministic() && isJoinTree(filter.input());
        }
        if (plan instanceof Plan.Project project) {
            return project.expressions().stream().allMatch(Traits::isHarmless) && isJoinTree(project.input());
        }
        if (!(plan instanceof Plan.Join join)) {
            return false;
        }
        Expression condition = Logic.and(Nodes.conditions(join));
        return join.type().keepsRight()
                ? join.type() == JoinType.INNER && condition.isDeterministic()
                : Traits.isHarmless(condition);
    }

    List<Input> inputs() {
        return inputs;
    }

    List<Restriction> restrictions() {
        return restrictions;
    }

    /** In an order in which each comes after any that protected it from failing. */
    List<Expression> conjuncts() {
        return Conjuncts.normalise(conjuncts);
    }

    List<Expression> outputs() {
        return outputs;
    }

    /** Gives the plan's columns. */
    private List<Expression> add(Plan plan) {
        if (!isJoinTree(plan) || (plan instanceof Plan.Project && definitionEffort(plan) > MAX_INLINED_EFFORT)) {
            Input input = newInput(plan);
            inputs.add(input);
            return columns(input);
        }
        if (plan instanceof Plan.Project project) {
            return Expressions.inline(project.expressions(), add(project.input()));
        }
        if (plan instanceof Plan.Filter filter) {
            List<Expression> columns = add(filter.input());
            conjuncts.addAll(Expressions.inline(List.of(filter.condition()), columns));
            return columns;
        }
        Plan.Join join = (Plan.Join) plan;
        List<Expression> left = add(join.left());
        if (join.type() == JoinType.INNER) {
            List<Expression> pair = concat(left, add(join.right()));
            conjuncts.addAll(Expressions.inline(Nodes.conditions(join), pair));
            return pair;
        }
        Input right = newInput(join.right());
        List<Expression> pair = concat(left, columns(right));
        restrictions.add(new Restriction(join.type(), right, Expressions.inline(Nodes.conditions(join), pair)));
        return left;
    }

    /** A bound on the work that one column takes once the projections from here down are inlined. */
    private static double definitionEffort(Plan plan) {
        double below = plan.inputs().stream()
                .filter(JoinGraph::isJoinTree)
                .mapToDouble(JoinGraph::definitionEffort)
                .max()
                .orElse(0);
        int own = plan instanceof Plan.Project project
                ? project.expressions().stream().mapToInt(Traits::effort).max().orElse(0)
                : 0;
        // An expression of n steps reads about n + 1 columns.
        return own + (own + 1) * below;
    }

    private Input newInput(Plan plan) {
        Input input = new Input(planInput.apply(plan), width, Nodes.width(plan));
        width += input.width();
        return input;
    }

    private static List<Expression> columns(Input input) {
        return Nodes.columnsFrom(input.plan().types(), input.first());
    }
}
