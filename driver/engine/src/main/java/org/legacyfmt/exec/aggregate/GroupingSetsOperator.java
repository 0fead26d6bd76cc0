package org.legacyfmt.exec.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.store.Spool;
import org.legacyfmt.exec.stream.Projection;
import org.legacyfmt.exec.stream.UnionAll;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;

/** ROLLUP, CUBE and GROUPING SETS. The input is read once into a {@link Spool}, which each set then groups in turn. */
public final class GroupingSetsOperator {
    private GroupingSetsOperator() {}

    public static Source start(Plan.GroupingSets plan, Scope scope, boolean ordered) {
        List<DataType> types = plan.input().types();
        Spool rows = new Spool(scope, types, own -> own.start(plan.input(), true));
        return eachSet(
                plan,
                scope,
                (set, own) -> Aggregation.start(
                        new Plan.Aggregate(plan.input(), Columns.pick(plan.keys(), set), plan.calls()),
                        needsOrder -> new Pipeline(own, types.size(), unused -> rows.read()),
                        own,
                        ordered));
    }

    /** The groups of each set in turn, from a function that gives the set's keys and then the calls' results. */
    private static Source eachSet(
            Plan.GroupingSets plan, Scope scope, BiFunction<List<Integer>, Scope, Source> groups) {
        List<Function<Scope, Source>> sets = new ArrayList<>();
        for (List<Integer> set : plan.sets()) {
            int number = sets.size();
            sets.add(own -> groups.apply(set, own).through(own, () -> new Projection(columns(plan, number))));
        }
        return new UnionAll(sets, scope);
    }

    private static List<Expression> columns(Plan.GroupingSets plan, int number) {
        List<Integer> set = plan.sets().get(number);
        List<DataType> types = plan.types();
        List<Expression> columns = new ArrayList<>();
        for (int column = 0; column < types.size() - 1; column++) {
            int call = column - plan.keys().size();
            int place = call < 0 ? set.indexOf(column) : set.size() + call;
            columns.add(place < 0 ? new Constant(null, types.get(column)) : new ColumnRef(place, types.get(column)));
        }
        columns.add(Constant.of(number));
        return columns;
    }
}
