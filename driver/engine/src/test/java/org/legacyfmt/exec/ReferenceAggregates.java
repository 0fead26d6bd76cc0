package org.legacyfmt.exec;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.SortKey;

/** Aggregates by their definitions, with sums of doubles taken exactly in decimal. */
final class ReferenceAggregates {
    private ReferenceAggregates() {}

    static Object of(AggregateCall call, List<List<Object>> group) {
        List<List<Object>> rows = counted(call, group);
        if (call.function() == AggregateFunction.COUNT) {
            return (long) rows.size();
        }
        if (rows.isEmpty()) {
            return null;
        }
        List<Object> values = column(rows, call, 0);
        int last = rows.size() - 1;
        return switch (call.function()) {
            case SUM -> values.get(0) instanceof Double ? doubleSum(values) : sum(values);
            case MIN -> Collections.min(values, ValueOrder::compare);
            case MAX -> Collections.max(values, ValueOrder::compare);
            case ARG_MIN, ARG_MAX -> {
                SortKey key = new SortKey(call.arguments().get(1), call.function() == AggregateFunction.ARG_MAX, false);
                yield Collections.min(rows, Reference.order(List.of(key)))
                        .get(call.arguments().get(0));
            }
            case LAST -> values.get(last);
            case BIT_AND -> values.stream().mapToLong(Long.class::cast).reduce(-1, (a, b) -> a & b);
            case BIT_OR -> values.stream().mapToLong(Long.class::cast).reduce(0, (a, b) -> a | b);
            case BIT_XOR -> values.stream().mapToLong(Long.class::cast).reduce(0, (a, b) -> a ^ b);
            case CO_MOMENT -> coMoment(values, column(rows, call, 1));
            case THIRD_MOMENT -> centralMoment(values, 3);
            case FOURTH_MOMENT -> centralMoment(values, 4);
            case PRODUCT -> product(values);
            case PERCENTILE_FLOOR -> nth(values, Math.floor(fraction(rows, call) * last));
            case PERCENTILE_CEILING -> nth(values, Math.ceil(fraction(rows, call) * last));
            case PERCENTILE_DISC -> {
                double index = Math.max(0, Math.ceil(fraction(rows, call) * rows.size()) - 1);
                yield call.order().isEmpty() ? nth(values, index) : values.get((int) index);
            }
            case STRING_AGG -> {
                List<Object> separators = column(rows, call, 1);
                yield IntStream.rangeClosed(0, last)
                        .mapToObj(i -> (i == 0 ? "" : Objects.toString(separators.get(i), "")) + values.get(i))
                        .collect(Collectors.joining());
            }
            case MODE -> {
                Map<Object, Integer> counts = new TreeMap<>(ValueOrder::compare);
                values.forEach(value -> counts.merge(value, 1, Integer::sum));
                yield Collections.max(values, Comparator.comparing(counts::get));
            }
            case ARRAY_AGG -> values;
            default -> values.get(0);
        };
    }

    private static List<List<Object>> counted(AggregateCall call, List<List<Object>> group) {
        List<Integer> needed = switch (call.function()) {
            case FIRST, LAST, ARRAY_AGG -> List.of();
            case ARG_MIN, ARG_MAX -> List.of(call.arguments().get(1));
            case STRING_AGG -> List.of(call.arguments().get(0));
            default -> call.arguments();
        };
        Set<List<Object>> seen = new TreeSet<>(ValueOrder::compare);
        return group.stream()
                .filter(row -> call.filter() == null || Objects.equals(row.get(call.filter()), true))
                .filter(row -> needed.stream().allMatch(column -> row.get(column) != null))
                .filter(row -> call.distinctKeys().isEmpty() || seen.add(Columns.pick(row, call.distinctKeys())))
                .sorted(Reference.order(call.order()))
                .toList();
    }

    private static List<Object> column(List<List<Object>> rows, AggregateCall call, int argument) {
        return rows.stream().map(row -> row.get(call.arguments().get(argument))).toList();
    }

    private static double fraction(List<List<Object>> rows, AggregateCall call) {
        return (Double) rows.get(0).get(call.arguments().get(1));
    }

    private static Object nth(List<Object> values, double index) {
        return values.stream().sorted(ValueOrder::compare).toList().get((int) index);
    }

    private static double doubleSum(List<Object> values) {
        double special = special(values);
        return special != 0 ? special : sum(values).doubleValue();
    }

    private static double coMoment(List<Object> xs, List<Object> ys) {
        if (special(xs) != 0 || special(ys) != 0) {
            return Double.NaN;
        }
        BigDecimal count = BigDecimal.valueOf(xs.size());
        BigDecimal products = sum(IntStream.range(0, xs.size())
                .<Object>mapToObj(i -> exact(xs.get(i)).multiply(exact(ys.get(i))))
                .toList());
        BigDecimal scaled = products.multiply(count).subtract(sum(xs).multiply(sum(ys)));
        return scaled.divide(count, new MathContext(scaled.precision() + 40)).doubleValue();
    }

    private static double centralMoment(List<Object> values, int order) {
        if (special(values) != 0) {
            return Double.NaN;
        }
        BigDecimal count = BigDecimal.valueOf(values.size());
        BigDecimal total = sum(values);
        BigDecimal scaled = sum(values.stream()
                .<Object>map(
                        value -> exact(value).multiply(count).subtract(total).pow(order))
                .toList());
        return scaled.doubleValue() / Math.pow(values.size(), order);
    }

    private static double product(List<Object> values) {
        double signOrSpecial = values.stream()
                .mapToDouble(Double.class::cast)
                .map(value -> Double.isFinite(value) ? Math.signum(value) : value)
                .reduce(1, (a, b) -> a * b);
        return Math.abs(signOrSpecial) != 1
                ? signOrSpecial
                : values.stream()
                        .map(ReferenceAggregates::exact)
                        .reduce(BigDecimal.ONE, (a, b) -> a.multiply(b, new MathContext(200)))
                        .doubleValue();
    }

    /** The sum of the infinities and NaNs, or 0. */
    private static double special(List<Object> values) {
        return values.stream()
                .mapToDouble(Double.class::cast)
                .filter(value -> !Double.isFinite(value))
                .reduce(0, Double::sum);
    }

    private static BigDecimal sum(List<Object> values) {
        return values.stream().map(ReferenceAggregates::exact).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal exact(Object value) {
        if (value instanceof Double number) {
            return new BigDecimal(number);
        }
        return value instanceof Long number ? BigDecimal.valueOf(number) : (BigDecimal) value;
    }
}
