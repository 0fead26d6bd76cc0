package org.legacyfmt.exec.aggregate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.Plan;

/**
 * Reads the input once. Most calls take its rows as they come. The others are sorted into <em>feeds</em> that have the
 * same needs: a feed's rows are first made distinct by a grouping of their own, or sorted, or both, and reach the
 * groups afterwards. So everything that can grow with the input can spill.
 */
public final class Aggregation {
    private Aggregation() {}

    public static Source start(Plan.Aggregate plan, Scope scope, boolean ordered) {
        return StoredExtremes.compute(plan, scope)
                .map(row -> scope.start(row, ordered))
                .orElseGet(
                        () -> start(plan, needsOrder -> Pipeline.of(scope, plan.input(), needsOrder), scope, ordered));
    }

    /** The groups in any order, with one more column that puts them in order: the position of each one's first row. */
    public static Source withPositions(Plan.Aggregate plan, Scope scope) {
        return start(plan, needsOrder -> Pipeline.of(scope, plan.input(), needsOrder), scope, true, false);
    }

    /** Reads the rows of the plan's input from a pipeline, which is told whether their order matters. */
    static Source start(Plan.Aggregate plan, Function<Boolean, Pipeline> rows, Scope scope, boolean ordered) {
        return start(plan, rows, scope, ordered, ordered);
    }

    private static Source start(
            Plan.Aggregate plan, Function<Boolean, Pipeline> rows, Scope scope, boolean ordered, boolean sorts) {
        if (SortAggregator.serves(plan)) {
            Function<Scope, Source> groups = own -> SortAggregator.start(plan, rows.apply(true), own, ordered);
            return sorts
                    ? SampleSort.reorder(
                            scope,
                            NumberedBatch.types(plan.types()),
                            List.of(plan.types().size()),
                            groups)
                    : groups.apply(scope);
        }
        List<DataType> types = NumberedBatch.types(plan.input().types());
        Map<Feed.Needs, List<AggregateCall>> callsByNeeds = new LinkedHashMap<>();
        List<AggregateCall> direct = new ArrayList<>();
        for (AggregateCall call : plan.calls()) {
            Feed.Needs.of(call, plan.input())
                    .map(needs -> callsByNeeds.computeIfAbsent(needs, unused -> new ArrayList<>()))
                    .orElse(direct)
                    .add(call);
        }
        Scope feeding = scope.child();
        List<Feed> feeds = new ArrayList<>();
        callsByNeeds.forEach((needs, calls) -> feeds.add(new Feed(feeding, plan, needs, calls)));
        List<GroupLayout.Input> inputs = new ArrayList<>(List.of(new GroupLayout.Input(direct, types)));
        feeds.forEach(feed -> inputs.add(feed.input()));
        boolean ordersGroups = ordered && !plan.keys().isEmpty();
        HashAggregator grouper = new HashAggregator(scope, new GroupLayout(types, plan.keys(), inputs, ordersGroups));

        boolean needsOrder = ordersGroups || plan.calls().stream().anyMatch(CallNeeds::dependsOnOrder);
        rows.apply(needsOrder).drain(lane -> {
            List<Sink> sinks = new ArrayList<>(List.of(grouper.sink(lane, 0)));
            feeds.forEach(feed -> sinks.add(feed.sink(lane)));
            return all(sinks);
        });
        for (int i = 0; i < feeds.size(); i++) {
            int input = i + 1;
            feeds.get(i).pourInto(lane -> grouper.sink(lane, input));
        }
        feeding.close();

        List<AggregateCall> computed = new ArrayList<>(direct);
        callsByNeeds.values().forEach(computed::addAll);
        List<Integer> columns = new ArrayList<>(Columns.range(0, plan.keys().size()));
        plan.calls().forEach(call -> columns.add(plan.keys().size() + computed.indexOf(call)));
        columns.add(plan.keys().size() + computed.size());
        return grouper.results(ordersGroups && sorts).through(scope, () -> batch -> Columns.view(batch, columns));
    }

    private static Sink all(List<Sink> sinks) {
        return new Sink() {
            @Override
            public void add(Batch batch) {
                sinks.forEach(sink -> sink.add(batch));
            }

            @Override
            public void finish() {
                sinks.forEach(Sink::finish);
            }
        };
    }
}
