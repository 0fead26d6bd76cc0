package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.Names;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.syntax.StatementLimits;

/** Binds a join of any form: its sides, the columns that USING and NATURAL merge, and its condition. */
record JoinBinder(Binder binder, NameScope scope) {
    From bind(SqlJoin typed) {
        SqlJoin join = bindsTighterThanCommas(typed) ? afterComma(typed) : typed;
        JoinType type = typeOf(join);
        From left = new FromBinder(binder, scope).bind(join.getLeft());
        NameScope ofRight = (FromBinder.isLateral(join.getRight()) ? scope.with(left) : scope).inSubquery();
        From right =
                new FromBinder(binder, FromBinder.isLateral(join.getRight()) ? ofRight : scope).bind(join.getRight());
        int leftWidth = left.plan().types().size();

        From leftNames = left.inJoin(0, type == JoinType.RIGHT || type == JoinType.FULL);
        From rightNames = right.inJoin(leftWidth, type == JoinType.LEFT || type == JoinType.FULL);
        List<From.Source> sources = concat(leftNames.sources(), rightNames.sources());
        if (sources.size() > StatementLimits.MAX_JOINED_SOURCES) {
            throw binder.error(
                    SqlState.TOO_COMPLEX,
                    "A FROM clause joins more than " + StatementLimits.MAX_JOINED_SOURCES + " tables and queries",
                    join.getRight());
        }
        List<Field> fields = new ArrayList<>(concat(leftNames.fields(), rightNames.fields()));
        List<SqlIdentifier> common = commonNames(join, left, right);
        List<Field> ofLeft = common.stream().map(name -> only(name, leftNames)).toList();
        List<Field> ofRightSide =
                common.stream().map(name -> only(name, rightNames)).toList();

        List<BoundExpression> tests = new ArrayList<>();
        for (int i = 0; i < common.size(); i++) {
            SqlParserPos position = common.get(i).getParserPosition();
            // As in DuckDB, the last column of an ASOF join's USING is the one to look back by.
            String comparison = isAsof(join) && i == common.size() - 1 ? ">=" : "=";
            tests.add(binder.types()
                    .call(
                            comparison,
                            position,
                            ofLeft.get(i).value(scope.level(), position),
                            ofRightSide.get(i).value(scope.level(), position)));
        }
        tests.addAll(conditions(join, new From(left.plan(), sources, List.copyOf(fields))));

        Correlation correlation = FromBinder.isLateral(join.getRight()) ? ofRight.correlation() : scope.correlation();
        Plan plan = new JoinPlanner(binder, scope, join.getParserPosition(), type, isAsof(join))
                .plan(left.plan(), right.plan(), correlation, tests);
        if (!type.keepsRight()) {
            return left.withPlan(plan);
        }
        if (common.isEmpty()) {
            return new From(plan, sources, fields);
        }
        PlanBuilder rows = new PlanBuilder(plan);
        fields.removeAll(concat(ofLeft, ofRightSide));
        fields.addAll(
                0,
                Streams.zip(ofLeft.stream(), ofRightSide.stream(), (first, second) -> merge(type, first, second, rows))
                        .toList());
        return new From(rows.plan(), sources, fields);
    }

    /** MATCH_CONDITION comes first, since an ASOF join matches by its first inequality. */
    private List<BoundExpression> conditions(SqlJoin join, From bothSides) {
        List<SqlNode> conditions = new ArrayList<>();
        if (join instanceof SqlAsofJoin asof) {
            conditions.add(asof.getMatchCondition());
        }
        if (join.getConditionType() == JoinConditionType.ON) {
            conditions.add(requireNonNull(join.getCondition()));
        } else if (join.getCondition() == null && !join.isNatural() && !isProduct(join)) {
            throw binder.error(SqlState.SYNTAX_ERROR, "The join needs ON or USING", join);
        }
        return conditions.stream()
                .map(ExpressionBinder.of(binder, scope.with(bothSides))::condition)
                .toList();
    }

    private static List<SqlIdentifier> commonNames(SqlJoin join, From left, From right) {
        if (join.isNatural()) {
            return Field.visible(left.fields()).stream()
                    .filter(field -> !Names.matching(Field.visible(right.fields()), Field::label, field.label())
                            .isEmpty())
                    .map(field -> new SqlIdentifier(field.label(), join.getParserPosition()))
                    .toList();
        }
        return join.getCondition() instanceof SqlNodeList names
                ? names.stream().map(SqlIdentifier.class::cast).toList()
                : List.of();
    }

    private Field only(SqlIdentifier name, From side) {
        ColumnResolver columns =
                new ColumnResolver(binder, NameScope.outermost().with(side));
        return columns.find(name)
                .orElseThrow(() -> columns.notFound(name, List.of()))
                .field();
    }

    /** The one column for a name of USING. It has the type and the collation that the join compared by. */
    private Field merge(JoinType type, Field left, Field right, PlanBuilder rows) {
        if (type == JoinType.FULL) {
            Expression either = Conditions.coalesce(List.of(rows.column(left.index()), rows.column(right.index())));
            return left.widened(either.type(), true).moved(rows.place(either), false);
        }
        Field shown = type == JoinType.RIGHT ? right : left;
        DataType other = (type == JoinType.RIGHT ? left : right).type();
        if ((shown.type().kind() != other.kind() || shown.type().scale() != other.scale())
                && meetInAnotherType(shown.type().kind(), other.kind())) {
            DataType common = CommonTypes.of("USING", List.of(shown.type(), other));
            return left.widened(common, shown.nullable())
                    .moved(rows.place(Casts.cast(rows.column(shown.index()), common)), false);
        }
        DataType collated = shown.type().kind().isText()
                ? shown.type().withCollation(CommonTypes.collation(shown.type(), other))
                : shown.type();
        int index = rows.place(Casts.relabel(rows.column(shown.index()), collated));
        return new Field(left.label(), left.defaultName(), index, collated, shown.nullable(), shown.origin(), false);
    }

    /** All integers compute alike, so they need no cast. */
    private static boolean meetInAnotherType(Kind first, Kind second) {
        return (first.isNumber() && second.isNumber() && !(first.isInteger() && second.isInteger()))
                || (CommonTypes.isPointInTime(first) && CommonTypes.isPointInTime(second));
    }

    private static JoinType typeOf(SqlJoin join) {
        return switch (join.getJoinType()) {
            case COMMA, CROSS, INNER, ASOF -> JoinType.INNER;
            case LEFT, LEFT_ASOF -> JoinType.LEFT;
            case RIGHT -> JoinType.RIGHT;
            case FULL -> JoinType.FULL;
            case LEFT_SEMI_JOIN -> JoinType.SEMI;
            case LEFT_ANTI_JOIN -> JoinType.ANTI;
        };
    }

    /** The parser reads {@code a, b JOIN c} as {@code (a, b) JOIN c}, which for these joins gives other rows. */
    private static boolean bindsTighterThanCommas(SqlJoin join) {
        return join.getJoinType().generatesNullsOnLeft()
                || join.isNatural()
                || join.getConditionType() == JoinConditionType.USING;
    }

    /** Moves a join to the right of the last comma before it, if there is one. */
    private static SqlJoin afterComma(SqlJoin join) {
        if (isComma(join) || !(join.getLeft() instanceof SqlJoin before)) {
            return join;
        }
        SqlJoin comma = afterComma(before);
        return isComma(comma)
                ? withSides(comma, comma.getLeft(), withSides(join, comma.getRight(), join.getRight()))
                : join;
    }

    private static SqlJoin withSides(SqlJoin join, SqlNode left, SqlNode right) {
        SqlJoin copy = (SqlJoin) join.getOperator().createCall(join.getParserPosition(), join.getOperandList());
        copy.setLeft(left);
        copy.setRight(right);
        return copy;
    }

    private static boolean isComma(SqlJoin join) {
        return join.getJoinType() == org.apache.calcite.sql.JoinType.COMMA;
    }

    private static boolean isProduct(SqlJoin join) {
        return isComma(join) || join.getJoinType() == org.apache.calcite.sql.JoinType.CROSS;
    }

    private static boolean isAsof(SqlJoin join) {
        return switch (join.getJoinType()) {
            case ASOF, LEFT_ASOF -> true;
            default -> false;
        };
    }
}
