package org.legacyfmt.sql.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.bind.Meaning;
import org.legacyfmt.sql.bind.OpaqueOperators;

/** GROUP BY and DISTINCT. Several grouping sets are the union of one grouping each. */
final class Groupings {
    private Groupings() {}

    static Plan lower(Aggregate aggregate, Plan input) {
        List<Plan> groupings = aggregate.getGroupSets().stream()
                .map(set -> group(input, aggregate.getGroupSet(), set, aggregate.getAggCallList()))
                .toList();
        return groupings.size() == 1 ? groupings.get(0) : new Plan.Union(groupings);
    }

    static Plan distinct(Plan input) {
        ImmutableBitSet all = ImmutableBitSet.range(input.types().size());
        return group(input, all, all, List.of());
    }

    private static Plan group(
            Plan input,
            ImmutableBitSet shown,
            ImmutableBitSet set,
            List<org.apache.calcite.rel.core.AggregateCall> aggregates) {
        PlanBuilder rows = new PlanBuilder(input);
        List<Expression> inputs = constantsKept(input);
        List<Integer> keyColumns = set.asList();
        List<Integer> keys =
                rows.placeKeys(keyColumns.stream().map(rows::column).toList());
        List<AggregateCall> calls = new ArrayList<>();
        Accumulation all = Accumulation.of(rows, calls);
        UnaryOperator<Expression> afterKeys = result -> result.moveColumns(call -> keys.size() + call);

        List<Expression> outputs = new ArrayList<>();
        for (int index : shown) {
            Expression column = rows.column(index);
            if (!set.get(index)) {
                outputs.add(new Constant(null, column.type()));
            } else if (Keys.isKey(column.type())) {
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
                            ? groupingBits(call.getArgList(), set)
                            : afterKeys.apply(Aggregates.lower(AggregateUse.of(form, operands, all))));
        }
        return new PlanBuilder(new Plan.Aggregate(rows.plan(), keys, List.copyOf(calls))).project(outputs);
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
