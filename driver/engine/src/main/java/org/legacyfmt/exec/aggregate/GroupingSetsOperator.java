package org.legacyfmt.exec.aggregate;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.store.Spool;
import org.legacyfmt.exec.stream.Projection;
import org.legacyfmt.exec.stream.UnionAll;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;

/**
 * ROLLUP, CUBE and GROUPING SETS, in one pass over the input. The rows are grouped by all the keys, and each set then
 * merges the states of those groups. Where a call needs the rows themselves, as DISTINCT does, each set groups a {@link
 * Spool} of the input instead.
 */
public final class GroupingSetsOperator {
    private GroupingSetsOperator() {}

    public static Source start(Plan.GroupingSets plan, Scope scope, boolean ordered) {
        if (plan.calls().stream()
                .allMatch(call -> Feed.Needs.of(call, plan.input()).isEmpty())) {
            return fromStates(plan, scope, ordered);
        }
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

    private static Source fromStates(Plan.GroupingSets plan, Scope scope, boolean ordered) {
        List<DataType> types = NumberedBatch.types(plan.input().types());
        List<GroupLayout.Input> calls = List.of(new GroupLayout.Input(plan.calls(), types));
        GroupLayout finest = new GroupLayout(types, plan.keys(), calls, ordered);
        HashAggregator groups = new HashAggregator(scope, finest);
        boolean needsOrder = ordered || plan.calls().stream().anyMatch(CallNeeds::dependsOnOrder);
        Pipeline.of(scope, plan.input(), needsOrder).drain(lane -> groups.sink(lane, 0));
        List<Morsel> states = groups.states();
        int width = new GroupTable(finest, scope).stateTypes().size();
        return eachSet(plan, scope, (set, own) -> {
            HashAggregator coarser =
                    new HashAggregator(own, new GroupLayout(types, Columns.pick(plan.keys(), set), calls, ordered));
            List<Integer> columns = concat(set, Columns.range(plan.keys().size(), width));
            new Pipeline(own, width, unused -> Source.of(states)).drain(lane -> {
                Sink sink = coarser.stateSink(lane);
                return batch -> sink.add(Columns.view(batch, columns));
            });
            return coarser.results(ordered);
        });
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
