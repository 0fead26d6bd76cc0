package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;
import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;
import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;

/** Rewrites a join of any form as one with ON. */
record JoinRewriter(Binder binder, NameScope scope) {

    From rewrite(SqlJoin typed) {
        SqlJoin join = bindsTighterThanCommas(typed) ? afterComma(typed) : typed;
        Sources sources = new Sources(binder, scope);
        From left = sources.rewrite(join.getLeft());
        int level = binder.captures().level();
        if (!Sources.seesLeft(join.getRight())) {
            return join(join, left, sources.rewrite(join.getRight()), List.of());
        }
        Captures.Closed<From> right =
                binder.captures().close(() -> new Sources(binder, scope.with(left, level)).rewrite(join.getRight()));
        return join(join, left, right.result(), right.arguments());
    }

    private From join(SqlJoin typed, From left, From right, List<SqlNode> lateralArguments) {
        List<From.Source> sources = concat(left.sources(), right.sources());
        List<Field> fields = new ArrayList<>(concat(left.fields(), right.fields()));
        JoinType type = switch (typed.getJoinType()) {
            case COMMA, CROSS, ASOF, LEFT_SEMI_JOIN, LEFT_ANTI_JOIN -> JoinType.INNER;
            case LEFT_ASOF -> JoinType.LEFT;
            default -> typed.getJoinType();
        };
        List<SqlNode> tests = new ArrayList<>();
        List<Field> merged = new ArrayList<>();
        Meaning.Marker marker = markerOf(typed);
        List<SqlIdentifier> common = commonNames(typed, left, right);
        for (SqlIdentifier name : common) {
            Field ofLeft = only(name, left);
            Field ofRight = only(name, right);
            // As in DuckDB, the last column of an ASOF join's USING is the one to look back by.
            String comparison = marker == Meaning.Marker.ASOF && tests.size() == common.size() - 1 ? ">=" : "=";
            tests.add(binder.call(
                    comparison,
                    ZERO,
                    List.of(ofLeft.value().apply(ZERO), ofRight.value().apply(ZERO))));
            merged.add(merge(type, ofLeft, ofRight));
            fields.removeAll(List.of(ofLeft, ofRight));
        }
        fields.addAll(0, merged);

        ExpressionRewriter expressions = ExpressionRewriter.of(
                binder,
                scope.with(new From(typed, sources, fields), binder.captures().level()));
        if (typed.getConditionType() == JoinConditionType.ON) {
            tests.add(expressions.rewrite(requireNonNull(typed.getCondition())));
        } else if (typed.getCondition() == null && !typed.isNatural() && !isProduct(typed)) {
            throw binder.error(SqlState.SYNTAX_ERROR, "The join needs ON or USING", typed);
        }
        if (typed instanceof SqlAsofJoin asof) {
            tests.add(expressions.rewrite(asof.getMatchCondition()));
        }
        SqlNode on = binder.condition(binder.call("and", ZERO, tests));
        if (marker != null) {
            if (!lateralArguments.isEmpty()) {
                throw binder.error(SqlState.NOT_SUPPORTED, "An ASOF, SEMI or ANTI join cannot be LATERAL", typed);
            }
            on = binder.call(marker, ZERO, List.of(on));
        } else if (!lateralArguments.isEmpty()) {
            on = binder.call(Meaning.Marker.LATERAL, ZERO, concat(List.of(on), lateralArguments));
        }
        SqlJoin join = new SqlJoin(
                ZERO,
                requireNonNull(left.node()),
                SqlLiteral.createBoolean(false, ZERO),
                type.symbol(ZERO),
                requireNonNull(right.node()),
                JoinConditionType.ON.symbol(ZERO),
                on);
        boolean showsOnlyLeft = marker == Meaning.Marker.SEMI || marker == Meaning.Marker.ANTI;
        return showsOnlyLeft ? new From(join, left.sources(), left.fields()) : new From(join, sources, fields);
    }

    /** Calcite takes these for plain joins. */
    private static Meaning.@Nullable Marker markerOf(SqlJoin join) {
        return switch (join.getJoinType()) {
            case ASOF, LEFT_ASOF -> Meaning.Marker.ASOF;
            case LEFT_SEMI_JOIN -> Meaning.Marker.SEMI;
            case LEFT_ANTI_JOIN -> Meaning.Marker.ANTI;
            default -> null;
        };
    }

    private static List<SqlIdentifier> commonNames(SqlJoin join, From left, From right) {
        if (join.isNatural()) {
            return left.fields().stream()
                    .filter(field -> !field.hidden()
                            && NameScope.matching(right.fields(), Field::name, field.name()).stream()
                                    .anyMatch(other -> !other.hidden()))
                    .map(field -> new SqlIdentifier(field.name(), join.getParserPosition()))
                    .toList();
        }
        return join.getCondition() instanceof SqlNodeList names
                ? names.stream().map(SqlIdentifier.class::cast).toList()
                : List.of();
    }

    private Field only(SqlIdentifier name, From side) {
        List<Field> found = NameScope.matching(side.fields(), Field::name, name.getSimple());
        if (found.size() > 1) {
            throw binder.error(SqlState.AMBIGUOUS_NAME, "Column \"" + name + "\" is ambiguous", name);
        }
        return found.stream()
                .findFirst()
                .orElseThrow(() -> new ColumnFinder(binder, NameScope.EMPTY.with(side, 0)).notFound(name, List.of()));
    }

    private Field merge(JoinType type, Field left, Field right) {
        return switch (type) {
            case RIGHT -> collatedLike(right.named(left.name()), left);
            case FULL ->
                new Field(
                        left.name(),
                        position -> binder.call(
                                "coalesce",
                                position,
                                List.of(
                                        left.value().apply(position),
                                        right.value().apply(position))),
                        List.of());
            default -> collatedLike(left, right);
        };
    }

    /** One side's values, which compare as they did in the join. */
    private Field collatedLike(Field shown, Field other) {
        return binder.mayBeCollated(other.origin())
                ? new Field(
                        shown.name(),
                        position -> binder.call(
                                "$collated_like",
                                position,
                                List.of(
                                        shown.value().apply(position),
                                        other.value().apply(position))),
                        shown.origin())
                : shown;
    }

    /** The parser reads {@code a, b JOIN c} as {@code (a, b) JOIN c}, which for these joins gives other rows. */
    private static boolean bindsTighterThanCommas(SqlJoin join) {
        return join.getJoinType().generatesNullsOnLeft()
                || join.isNatural()
                || join.getConditionType() == JoinConditionType.USING;
    }

    /** Moves a join to the right of the last comma before it, if there is one. */
    private static SqlJoin afterComma(SqlJoin join) {
        if (join.getJoinType() == JoinType.COMMA || !(join.getLeft() instanceof SqlJoin before)) {
            return join;
        }
        SqlJoin comma = afterComma(before);
        return comma.getJoinType() == JoinType.COMMA
                ? withSides(comma, comma.getLeft(), withSides(join, comma.getRight(), join.getRight()))
                : join;
    }

    private static SqlJoin withSides(SqlJoin join, SqlNode left, SqlNode right) {
        SqlJoin copy = (SqlJoin) join.getOperator().createCall(join.getParserPosition(), join.getOperandList());
        copy.setLeft(left);
        copy.setRight(right);
        return copy;
    }

    private static boolean isProduct(SqlJoin join) {
        return join.getJoinType() == JoinType.COMMA || join.getJoinType() == JoinType.CROSS;
    }
}
