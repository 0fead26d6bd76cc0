package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.SqlUtil;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.syntax.StatementLimits;

/** Binds PIVOT and UNPIVOT of the scope's FROM clause. Columns are named as in DuckDB. */
record PivotBinder(Binder binder, NameScope scope) {
    /** A grouping by the columns that the clause does not name, with a filtered aggregate for each new column. */
    Relation pivot(SqlPivot pivot) {
        ExpressionBinder expressions = ExpressionBinder.of(binder, scope);
        List<BoundExpression> axes = expressions.bindAll(pivot.axisList);
        List<BoundExpression> measures = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (SqlNode entry : pivot.inList) {
            List<BoundExpression> values = values(SqlUtil.stripAs(entry), axes.size());
            List<BoundExpression> tests = Streams.zip(
                            axes.stream(),
                            values.stream(),
                            (axis, value) -> binder.types().call("is not distinct from", value.position(), axis, value))
                    .toList();
            BoundExpression filter = binder.types().call("and", entry.getParserPosition(), tests);
            String label = aliasOf(entry)
                    .orElseGet(() -> values.stream().map(PivotBinder::text).collect(Collectors.joining("_")));
            for (SqlNode aggregate : pivot.aggList) {
                StatementLimits.checkRoomAfter(measures.size());
                measures.add(
                        new AggregateBinder(expressions).bind((SqlCall) SqlUtil.stripAs(aggregate), List.of(filter)));
                Optional<String> suffix = aliasOf(aggregate)
                        .or(() -> Optional.of(binder.statement().text(aggregate.getParserPosition()))
                                .filter(text -> pivot.aggList.size() > 1));
                labels.add(label + suffix.map(text -> "_" + text).orElse(""));
            }
        }
        List<Field> kept = otherFields(concat(axes, measures), pivot);
        List<BoundExpression> keys = kept.stream()
                .map(field -> field.value(scope.level(), pivot.getParserPosition()))
                .toList();
        ExpressionPlanner groups = GroupBy.of(binder, keys).plan(new ExpressionPlanner(binder, scope), measures);
        return relation(groups.rows(), kept, groups.plan(concat(keys, measures)), labels);
    }

    /** Each new column is an array of the named columns, or of their names, and the arrays are unnested side by side. */
    Relation unpivot(SqlUnpivot unpivot) {
        ExpressionBinder expressions = ExpressionBinder.of(binder, scope);
        int axes = unpivot.axisList.size();
        List<List<BoundExpression>> entries = new ArrayList<>();
        for (SqlNode entry : unpivot.inList) {
            SqlNodeList columns = (SqlNodeList) SqlUtil.stripAs(entry);
            requireWidth(unpivot.measureList.size(), columns.size(), entry);
            List<BoundExpression> cells = expressions.bindAll(columns);
            String name = columns.stream()
                    .map(column -> expressions
                            .columns()
                            .find((SqlIdentifier) column)
                            .map(found -> found.field().label())
                            .orElse(""))
                    .collect(Collectors.joining("_"));
            List<BoundExpression> names = entry instanceof SqlCall aliased
                    ? values(aliased.operand(1), axes)
                    : Collections.nCopies(axes, BoundExpression.literal(Constant.of(name), entry.getParserPosition()));
            entries.add(concat(names, cells));
        }
        List<String> labels =
                concat(SqlIdentifier.simpleNames(unpivot.axisList), SqlIdentifier.simpleNames(unpivot.measureList));
        List<BoundExpression> arrays = IntStream.range(0, labels.size())
                .mapToObj(column -> binder.types()
                        .call(
                                "array",
                                unpivot.inList.getParserPosition(),
                                Lists.transform(entries, entry -> entry.get(column))))
                .toList();
        ExpressionPlanner planner = new ExpressionPlanner(binder, scope);
        PlanBuilder rows = planner.rows();
        List<Expression> added = rows.unnest(planner.plan(arrays)).subList(0, labels.size());
        if (!unpivot.includeNulls) {
            rows.filter(Logic.or(
                    added.stream().skip(axes).map(Conditions::isNotNull).toList()));
        }
        List<Field> kept = otherFields(arrays, unpivot);
        return relation(
                rows,
                kept,
                concat(kept.stream().map(field -> rows.column(field.index())).toList(), added),
                labels);
    }

    /** A bare name stands for its own text. */
    private List<BoundExpression> values(SqlNode tuple, int width) {
        List<SqlNode> values = tuple instanceof SqlNodeList list ? list : List.of(tuple);
        requireWidth(width, values.size(), tuple);
        return values.stream()
                .map(value -> value instanceof SqlIdentifier name && name.isSimple()
                        ? BoundExpression.literal(Constant.of(name.getSimple()), name.getParserPosition())
                        : ExpressionBinder.of(binder, NameScope.outermost()).bind(value))
                .toList();
    }

    private void requireWidth(int expected, int width, SqlNode place) {
        if (width != expected) {
            throw binder.error(
                    SqlState.INVALID_QUERY, "Expected " + expected + " value(s), but there are " + width, place);
        }
    }

    private List<Field> otherFields(List<BoundExpression> uses, SqlNode place) {
        Set<BoundExpression> used = Set.copyOf(BoundExpression.find(uses, Operation.InputColumn.class));
        return Field.visible(scope.from().fields()).stream()
                .filter(field -> !used.contains(field.value(scope.level(), place.getParserPosition())))
                .toList();
    }

    private static Relation relation(
            PlanBuilder rows, List<Field> kept, List<Expression> columns, List<String> labels) {
        List<Field> fields = new ArrayList<>();
        kept.forEach(field -> fields.add(field.moved(fields.size(), false)));
        labels.forEach(label -> fields.add(
                Field.computed(label, fields.size(), columns.get(fields.size()).type(), true)));
        return new Relation(rows.project(columns), fields);
    }

    private static Optional<String> aliasOf(SqlNode node) {
        return node.getKind() == SqlKind.AS
                ? Optional.of(((SqlCall) node).<SqlIdentifier>operand(1).getSimple())
                : Optional.empty();
    }

    private static String text(BoundExpression value) {
        return value.closed() instanceof Constant constant && constant.value() != null
                ? ValueText.format(constant.type(), constant.value())
                : "NULL";
    }
}
