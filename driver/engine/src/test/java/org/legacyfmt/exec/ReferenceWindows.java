package org.legacyfmt.exec;

import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** Window functions by their definitions, for one row of a sorted partition. */
record ReferenceWindows(Plan.Window plan, List<List<Object>> partition, int row) {
    static List<List<Object>> rows(Plan.Window plan, List<List<Object>> input) {
        List<SortKey> keys = concat(RowOrder.ascending(plan.partitionKeys()), plan.orderKeys());
        if (plan.keepsInputOrder()) {
            return input.stream()
                    .map(row -> {
                        List<List<Object>> partition = input.stream()
                                .filter(other -> Reference.order(keys).compare(row, other) == 0)
                                .toList();
                        return Reference.concat(
                                row,
                                plan.calls().stream()
                                        .map(new ReferenceWindows(plan, partition, 0)::value)
                                        .toList());
                    })
                    .toList();
        }
        List<List<Object>> sorted = input.stream().sorted(Reference.order(keys)).toList();
        List<List<Object>> result = new ArrayList<>();
        for (List<List<Object>> partition : Reference.groups(sorted, plan.partitionKeys())) {
            for (int row = 0; row < partition.size(); row++) {
                ReferenceWindows current = new ReferenceWindows(plan, partition, row);
                result.add(Reference.concat(
                        partition.get(row),
                        plan.calls().stream().map(current::value).toList()));
            }
        }
        return result;
    }

    private Object value(WindowCall call) {
        if (call instanceof WindowCall.Rank rank) {
            return rank(rank);
        }
        if (call instanceof WindowCall.Tile tile) {
            return own(tile.buckets()) instanceof Long buckets ? tile(buckets) : null;
        }
        if (call instanceof WindowCall.Shift shift) {
            return own(shift.offset()) instanceof Long offset
                    ? shift(shift, shift.backward() ? -offset : offset)
                    : null;
        }
        if (call instanceof WindowCall.Nth nth) {
            List<Object> values = frame(nth.frame()).stream()
                    .map(member -> member.get(nth.value()))
                    .filter(value -> value != null || !nth.ignoresNulls())
                    .toList();
            return own(nth.position()) instanceof Long position && position <= values.size()
                    ? (nth.fromEnd() ? Lists.reverse(values) : values).get(position.intValue() - 1)
                    : null;
        }
        WindowCall.Aggregated aggregated = (WindowCall.Aggregated) call;
        return ReferenceAggregates.of(aggregated.call(), frame(aggregated.frame()));
    }

    private Object rank(WindowCall.Rank function) {
        long before = all().filter(other -> compare(other, row) < 0).count();
        return switch (function) {
            case ROW_NUMBER -> row + 1L;
            case RANK -> before + 1;
            case DENSE_RANK ->
                1
                        + IntStream.range(0, row)
                                .filter(other -> compare(other, other + 1) != 0)
                                .count();
            case PERCENT_RANK -> before / Math.max(1.0, partition.size() - 1);
            case CUME_DIST -> all().filter(other -> compare(other, row) <= 0).count() / (double) partition.size();
        };
    }

    /** Deals the rows out in turn to find the sizes of the buckets. */
    private long tile(long buckets) {
        return all().mapToLong(other -> other % buckets + 1).sorted().toArray()[row];
    }

    private Object shift(WindowCall.Shift call, long offset) {
        int at = row;
        for (long left = Math.abs(offset); left > 0; ) {
            at += Long.signum(offset);
            if (at < 0 || at >= partition.size()) {
                return own(call.fallback());
            }
            left -= call.ignoresNulls() && partition.get(at).get(call.value()) == null ? 0 : 1;
        }
        return partition.get(at).get(call.value());
    }

    private List<List<Object>> frame(Frame frame) {
        return all().filter(other -> side(frame.start(), other) >= 0 && side(frame.end(), other) <= 0)
                .filter(other -> switch (frame.exclusion()) {
                    case NONE -> true;
                    case CURRENT_ROW -> other != row;
                    case GROUP -> compare(other, row) != 0;
                    case TIES -> other == row || compare(other, row) != 0;
                })
                .mapToObj(partition::get)
                .toList();
    }

    /** On which side of a bound another row lies. */
    private int side(Frame.Bound bound, int other) {
        if (bound instanceof Frame.Rows rows) {
            return Long.compare((long) other - row, rows.offset());
        }
        if (bound instanceof Frame.Value value && own(value.column()) != null) {
            SortKey key = plan.orderKeys().get(0);
            return Reference.order(key).compare(partition.get(other).get(key.column()), own(value.column()));
        }
        return bound == Frame.Edge.UNBOUNDED ? 0 : compare(other, row);
    }

    private int compare(int left, int right) {
        return Reference.order(plan.orderKeys()).compare(partition.get(left), partition.get(right));
    }

    private IntStream all() {
        return IntStream.range(0, partition.size());
    }

    private Object own(int column) {
        return partition.get(row).get(column);
    }
}
