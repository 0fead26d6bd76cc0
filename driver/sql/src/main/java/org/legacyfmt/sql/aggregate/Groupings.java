package org.legacyfmt.sql.aggregate;

import static org.legacyfmt.plan.Sequences.last;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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
import org.legacyfmt.sql.lower.PlanBuilder;

/** Plans GROUP BY and DISTINCT. */
public final class Groupings {
    /** An aggregate with its operands over the rows to group. */
    public record Measure(AggregateForm form, List<Expression> operands) {}

    private Groupings() {}

    public static Plan distinct(Plan input) {
        PlanBuilder rows = new PlanBuilder(input);
        int width = rows.width();
        List<Integer> all = IntStream.range(0, width).boxed().toList();
        return new PlanBuilder(group(rows, rows.columns(), List.of(all), List.of())).firstColumns(width);
    }

    /**
     * Gives the keys, the measures and, if there are several sets, the number of each row's set.
     *
     * @param sets each lists positions in {@code keys}
     */
    public static Plan group(
            PlanBuilder rows, List<Expression> keys, List<List<Integer>> sets, List<Measure> measures) {
        List<Expression> keyColumns =
                rows.place(keys).stream().map(rows::column).toList();
        List<Measure> placed =
                measures.stream().map(measure -> place(rows, measure)).toList();
        List<Integer> groupKeys = rows.placeKeys(keyColumns);
        List<AggregateCall> calls = new ArrayList<>();
        Accumulation all = Accumulation.of(rows, calls);
        UnaryOperator<Expression> afterKeys = result -> result.moveColumns(call -> keys.size() + call);
        List<Expression> outputs = new ArrayList<>();
        for (Expression key : keyColumns) {
            // Collated text groups by its sort key, so the group shows its first spelling.
            outputs.add(
                    Keys.isKey(key.type())
                            ? new ColumnRef(outputs.size(), key.type())
                            : afterKeys.apply(all.pick(AggregateFunction.FIRST, key)));
        }
        for (Measure measure : placed) {
            outputs.add(afterKeys.apply(Aggregates.lower(AggregateUse.of(measure.form(), measure.operands(), all))));
        }
        if (sets.size() == 1) {
            return new PlanBuilder(new Plan.Aggregate(rows.plan(), groupKeys, List.copyOf(calls))).project(outputs);
        }
        Expression number = new ColumnRef(keys.size() + calls.size(), DataType.INTEGER);
        for (int i = 0; i < keys.size(); i++) {
            int key = i;
            Expression value = outputs.get(key);
            if (!Keys.isKey(value.type())) {
                outputs.set(
                        key, bySet(number, sets, set -> set.contains(key) ? value : new Constant(null, value.type())));
            }
        }
        outputs.add(number);
        return new PlanBuilder(new Plan.GroupingSets(rows.plan(), groupKeys, sets, List.copyOf(calls)))
                .project(outputs);
    }

    /** GROUPING: a bit for each of the keys, set where the key is not in the set with the given number. */
    public static Expression groupingBits(List<Integer> keys, List<List<Integer>> sets, Expression number) {
        return bySet(number, sets, set -> {
            long bits = 0;
            for (int key : keys) {
                bits = 2 * bits + (set.contains(key) ? 0 : 1);
            }
            return new Constant(bits, DataType.BIGINT);
        });
    }

    /** Computes each operand once, however many of the engine's aggregates read it. A constant stays one, and so does a row of fields. */
    private static Measure place(PlanBuilder rows, Measure measure) {
        return new Measure(
                measure.form(),
                measure.form().guarded(measure.operands()).stream()
                        .map(operand -> operand instanceof Constant
                                        || (operand.isCallOf(Accumulation.ROW) && operand.isDeterministic())
                                ? operand
                                : rows.column(rows.place(operand)))
                        .toList());
    }

    private static Expression bySet(
            Expression number, List<List<Integer>> sets, Function<List<Integer>, Expression> value) {
        List<Expression> parts = new ArrayList<>();
        for (int set = 0; set < sets.size() - 1; set++) {
            parts.add(Comparisons.compare(Comparison.EQUAL, number, Constant.of(set)));
            parts.add(value.apply(sets.get(set)));
        }
        parts.add(value.apply(last(sets)));
        return Conditions.choose(parts);
    }
}
