package org.legacyfmt.sql.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** A plan in the making. Columns are only ever added at its end, so an expression over it stays valid. */
public final class PlanBuilder {
    private Plan plan;
    private final List<Expression> columns = new ArrayList<>();
    private final Map<Expression, Integer> computed = new LinkedHashMap<>();

    public PlanBuilder(Plan plan) {
        this.plan = plan;
        columns.addAll(Plans.columns(plan));
    }

    public int width() {
        return columns.size();
    }

    public Expression column(int index) {
        return columns.get(index);
    }

    public List<Expression> columns() {
        return List.copyOf(columns);
    }

    /** The position of a column that holds the expression, which is added if need be. */
    public int place(Expression value) {
        if (value instanceof ColumnRef column) {
            return column.index();
        }
        int firstComputed = width() - computed.size();
        if (value.columns().nextSetBit(firstComputed) >= 0) {
            plan();
        }
        return computed.computeIfAbsent(value, added -> {
            columns.add(new ColumnRef(width(), added.type()));
            return width() - 1;
        });
    }

    public List<Integer> place(List<Expression> values) {
        return values.stream().map(this::place).toList();
    }

    /** Places what the values group, join or sort by. */
    public List<Integer> placeKeys(List<Expression> values) {
        return place(values.stream().map(Keys::of).toList());
    }

    public SortKey placeSortKey(Expression value, Direction direction) {
        return new SortKey(place(Keys.of(value)), direction.descending(), direction.nullsFirst());
    }

    /** Puts an operator on top that keeps the columns, and gives those that it adds. */
    public List<Expression> extend(UnaryOperator<Plan> operator) {
        int width = width();
        plan = operator.apply(plan());
        columns.clear();
        columns.addAll(Plans.columns(plan));
        return List.copyOf(columns.subList(width, width()));
    }

    /** Repeats each row for the elements of the arrays, and gives an element of each and then the position. */
    public List<Expression> unnest(List<Expression> arrays) {
        DataType unknown = DataType.array(DataType.NULL);
        List<Integer> placed = place(arrays.stream()
                .map(array -> array.type().kind() == Kind.NULL ? new Constant(null, unknown) : array)
                .toList());
        return extend(input -> new Plan.Unnest(input, placed));
    }

    /** Gives each row's number or rank in its partition. */
    public Expression number(WindowCall.Rank rank, List<Expression> partition, List<SortKey> order) {
        List<Integer> keys = placeKeys(partition);
        return extend(input -> new Plan.Window(input, keys, order, List.of(rank)))
                .get(0);
    }

    public void filter(Expression condition) {
        if (!condition.equals(Constant.TRUE)) {
            extend(input -> new Plan.Filter(input, condition));
        }
    }

    public Plan plan() {
        if (!computed.isEmpty()) {
            List<Expression> all = new ArrayList<>(columns.subList(0, width() - computed.size()));
            all.addAll(computed.keySet());
            plan = new Plan.Project(plan, all);
            computed.clear();
        }
        return plan;
    }

    public Plan project(List<Expression> outputs) {
        return outputs.equals(columns) ? plan() : new Plan.Project(plan(), List.copyOf(outputs));
    }

    public Plan firstColumns(int count) {
        return project(columns().subList(0, count));
    }
}
