package org.legacyfmt.sql.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.bind.Meaning;
import org.legacyfmt.sql.bind.OpaqueOperators;

/** GROUP BY and DISTINCT.  */
final class Groupings {
    private Groupings() {}

    static Plan lower(Aggregate aggregate, Plan input) {
        return group(input, aggregate.getGroupSet(), aggregate.getGroupSets(), aggregate.getAggCallList());
    }

    static Plan distinct(Plan input) {
        ImmutableBitSet all = ImmutableBitSet.range(input.types().size());
        return group(input, all, List.of(all), List.of());
    }

    private static Plan group(
            Plan input,
            ImmutableBitSet shown,
            List<ImmutableBitSet> sets,
            List<org.apache.calcite.rel.core.AggregateCall> aggregates) {
        PlanBuilder rows = new PlanBuilder(input);
        List<Expression> inputs = constantsKept(input);
        List<Integer> keyColumns = shown.asList();
        List<Integer> keys =
                rows.placeKeys(keyColumns.stream().map(rows::column).toList());
        List<AggregateCall> calls = new ArrayList<>();
        Accumulation all = Accumulation.of(rows, calls);
        UnaryOperator<Expression> afterKeys = result -> result.moveColumns(call -> keys.size() + call);

        List<Expression> outputs = new ArrayList<>();
        for (int index : shown) {
            Expression column = rows.column(index);
            if (Keys.isKey(column.type())) {
                outputs.add(new ColumnRef(keyColumns.indexOf(index), column.type()));
            } else {
                outputs.add(afterKeys.apply(all.pick(AggregateFunction.FIRST, column)));
            }
        }
        for (org.apache.calcite.rel.core.AggregateCall call : aggregates) {
            Meaning.Aggregate form = (Meaning.Aggregate)
                    OpaqueOperators.meaningOf(call.getAggregation()).orElseThrow();
            List<Expression> operands =
                    call.getArgList().stream().map(inputs::get).toList();
            outputs.add(
                    form.isGrouping()
                            ? Constant.NULL
                            : afterKeys.apply(Aggregates.lower(AggregateUse.of(form, operands, all))));
        }
        Expression number =
                sets.size() == 1 ? Constant.of(0) : new ColumnRef(keys.size() + calls.size(), DataType.INTEGER);
        for (int i = 0; i < keyColumns.size(); i++) {
            int index = keyColumns.get(i);
            Expression value = outputs.get(i);
            if (!Keys.isKey(value.type())) {
                outputs.set(i, bySet(number, sets, set -> set.get(index) ? value : new Constant(null, value.type())));
            }
        }
        for (int i = 0; i < aggregates.size(); i++) {
            List<Integer> columns = aggregates.get(i).getArgList();
            if (OpaqueOperators.meaningOf(aggregates.get(i).getAggregation()).orElseThrow()
                            instanceof Meaning.Aggregate form
                    && form.isGrouping()) {
                outputs.set(keyColumns.size() + i, bySet(number, sets, set -> groupingBits(columns, set)));
            }
        }
        List<List<Integer>> positions = sets.stream()
                .map(set -> set.asList().stream().map(keyColumns::indexOf).toList())
                .toList();
        return new PlanBuilder(
                        sets.size() == 1
                                ? new Plan.Aggregate(rows.plan(), keys, List.copyOf(calls))
                                : new Plan.GroupingSets(rows.plan(), keys, positions, List.copyOf(calls)))
                .project(outputs);
    }

    /** A value that depends on the grouping set with the given number. */
    private static Expression bySet(
            Expression number, List<ImmutableBitSet> sets, Function<ImmutableBitSet, Expression> value) {
        List<Expression> parts = new ArrayList<>();
        for (int set = 0; set < sets.size() - 1; set++) {
            parts.add(Comparisons.compare(Comparison.EQUAL, number, Constant.of(set)));
            parts.add(value.apply(sets.get(set)));
        }
        parts.add(value.apply(sets.get(sets.size() - 1)));
        return parts.size() == 1 ? parts.get(0) : Conditions.choose(parts);
    }

    /** The input's columns, but a constant as itself, so that an aggregate can treat it as one. */
    private static List<Expression> constantsKept(Plan input) {
        List<Expression> columns = new ArrayList<>(Plans.columns(input));
        for (int i = 0; input instanceof Plan.Project project && i < columns.size(); i++) {
            if (project.expressions().get(i) instanceof Constant constant) {
                columns.set(i, constant);
            }
        }
        return columns;
    }

    private static Expression groupingBits(List<Integer> columns, ImmutableBitSet set) {

        long bits = 0;
        for (int column : columns) {
            bits = 2 * bits + (set.get(column) ? 0 : 1);
        }
        return new Constant(bits, DataType.BIGINT);
    }
}
