package org.legacyfmt.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;

/**
 * A comparison by order between the two sides of a join, such as one end of a band.
 *
 * @param left over the left input's columns
 * @param right over the right input's own columns
 * @param conjunct the part of the join's condition that implies it
 * @param isWhole whether that says nothing more
 */
public record Inequality(
        Expression left, Comparison comparison, Expression right, Expression conjunct, boolean isWhole) {
    /** Finds them as {@code a < b}, {@code a - b < 5} and {@code abs(a - b) < 5}. */
    public static List<Inequality> in(@Nullable Expression residual, int leftWidth) {
        List<Inequality> found = new ArrayList<>();
        for (Expression conjunct : residual == null ? List.<Expression>of() : Logic.conjuncts(residual)) {
            List<Expression> forms = conjunct.isDeterministic() ? separated(conjunct, leftWidth) : List.of();
            forms.forEach(
                    form -> of(form, leftWidth, conjunct, forms.size() == 1).ifPresent(found::add));
        }
        return found;
    }

    /** The comparison by which an ASOF join finds the nearest row. */
    public static Inequality matchOf(Plan.AsofJoin join) {
        return new Inequality(
                Plans.columns(join.left()).get(join.match().left()),
                join.comparison(),
                Plans.columns(join.right()).get(join.match().right()),
                Constant.TRUE,
                true);
    }

    /** Whether the residual is at most a tolerance: if the nearest right row fails it, then all that are farther do. */
    public static boolean hasOnlyTolerance(Plan.AsofJoin join) {
        Expression residual = join.residual();
        Inequality match = matchOf(join);
        List<Expression> tolerances = in(residual, join.left().types().size()).stream()
                .filter(each ->
                        each.leftIsBelow() == join.looksBack() && isSame(join.right(), each.right(), match.right()))
                // The other half of abs(a - b) < 5 follows from the match, if that compares the same a and b.
                .filter(each -> each.isWhole() || isSame(join.left(), withoutOffset(each.left()), match.left()))
                .map(Inequality::conjunct)
                .toList();
        return residual == null || tolerances.containsAll(Logic.conjuncts(residual));
    }

    public boolean leftIsBelow() {
        return comparison.holds(-1);
    }

    public boolean isInclusive() {
        return comparison.holds(0);
    }

    private static Optional<Inequality> of(Expression form, int leftWidth, Expression conjunct, boolean isWhole) {
        return byOrder(form).flatMap(comparison -> {
            boolean leftFirst = isOfLeft(form.arguments().get(0), leftWidth);
            Expression left = form.arguments().get(leftFirst ? 0 : 1);
            Expression right = form.arguments().get(leftFirst ? 1 : 0);
            return isOfLeft(left, leftWidth) && isOfRight(right, leftWidth)
                    ? Optional.of(new Inequality(
                            left,
                            leftFirst ? comparison : comparison.swapped(),
                            right.moveColumns(column -> column - leftWidth),
                            conjunct,
                            isWhole))
                    : Optional.empty();
        });
    }

    /** Turns a bound on a difference into bounds on its right operand, where the arithmetic is exact. */
    private static List<Expression> separated(Expression conjunct, int leftWidth) {
        Optional<Comparison> comparison = byOrder(conjunct);
        if (comparison.isEmpty() || !(conjunct.arguments().get(1) instanceof Constant limit)) {
            return List.of(conjunct);
        }
        Expression distance = uncast(conjunct.arguments().get(0));
        boolean isAbsolute = distance.isCallOf("abs") && comparison.get().holds(-1);
        Expression difference = isAbsolute ? uncast(distance.arguments().get(0)) : distance;
        List<Expression> operands = difference.arguments();
        if (!difference.isCallOf("-")
                || operands.size() != 2
                || !Stream.of(operands.get(0), operands.get(1), limit).allMatch(Inequality::addsExactly)) {
            return List.of();
        }
        Expression forward = bounded(operands.get(0), operands.get(1), comparison.get(), limit, leftWidth);
        return isAbsolute
                ? List.of(forward, bounded(operands.get(1), operands.get(0), comparison.get(), limit, leftWidth))
                : List.of(forward);
    }

    /** Says that {@code first - second} compares so with the limit, which goes to the left input's side. */
    private static Expression bounded(
            Expression first, Expression second, Comparison comparison, Constant limit, int leftWidth) {
        return isOfLeft(first, leftWidth)
                ? Comparisons.compare(comparison, Arithmetic.subtract(first, limit), second)
                : Comparisons.compare(comparison, first, Arithmetic.add(second, limit));
    }

    private static boolean addsExactly(Expression operand) {
        Kind kind = operand.type().kind();
        return kind.isExactNumber() || kind.isTimestamp() || kind == Kind.DURATION;
    }

    private static Optional<Comparison> byOrder(Expression test) {
        return test instanceof Call call
                ? Comparison.bySymbol(call.name()).filter(each -> each.holds(-1) != each.holds(1))
                : Optional.empty();
    }

    private static boolean isOfLeft(Expression value, int leftWidth) {
        BitSet columns = value.columns();
        return !columns.isEmpty() && columns.length() <= leftWidth;
    }

    private static boolean isOfRight(Expression value, int leftWidth) {
        return value.columns().nextSetBit(0) >= leftWidth;
    }

    /** Whether two expressions over a plan have the same value, though one may be a column that the plan has computed. */
    private static boolean isSame(Plan plan, Expression first, Expression second) {
        List<Expression> definitions = plan instanceof Plan.Project project
                        && project.expressions().stream().allMatch(Expression::isDeterministic)
                ? project.expressions()
                : Plans.columns(plan);
        return uncast(first.mapColumns(column -> definitions.get(column.index())))
                .equals(uncast(second.mapColumns(column -> definitions.get(column.index()))));
    }

    private static Expression withoutOffset(Expression shifted) {
        List<Expression> operands = uncast(shifted).arguments();
        return operands.size() == 2 ? operands.get(operands.get(0) instanceof Constant ? 1 : 0) : shifted;
    }

    /** Without the casts that change no value. */
    private static Expression uncast(Expression value) {
        return value instanceof Call cast
                        && cast.name().startsWith(Casts.NAME_PREFIX)
                        && !cast.type().kind().isFloating()
                        && CommonTypes.widens(cast.arguments().get(0).type(), cast.type())
                ? uncast(cast.arguments().get(0))
                : value;
    }
}
