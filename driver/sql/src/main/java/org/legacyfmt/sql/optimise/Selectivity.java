package org.legacyfmt.sql.optimise;

import static org.legacyfmt.expression.Trait.SELECTIVE;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.Hints;
import org.legacyfmt.plan.Plan;

/** Guesses the share of rows that pass a condition. Where a table has no statistics, these are rules of thumb. */
final class Selectivity {
    private static final double EQUAL = 0.1;
    private static final double RANGE = 1.0 / 3;
    private static final double LEAST_RANGE = 0.001;
    private static final double UNKNOWN = 0.5;

    private Selectivity() {}

    /** For a condition on a scan. What it says of each column is measured against that column's statistics. */
    static double of(Expression condition, Plan.Scan scan) {
        Map<BitSet, List<Expression>> byColumns = Logic.conjuncts(condition).stream()
                .collect(Collectors.groupingBy(
                        conjunct -> Hints.of(conjunct).isEmpty() ? new BitSet() : conjunct.columns(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        double share = 1;
        for (Map.Entry<BitSet, List<Expression>> group : byColumns.entrySet()) {
            int column = group.getKey().nextSetBit(0);
            OptionalDouble measured = group.getKey().cardinality() != 1
                    ? OptionalDouble.empty()
                    : of(
                            Hints.of(Logic.and(group.getValue())).getOrDefault(column, ColumnFilter.ALL),
                            scan.table().statistics(scan.request().columns().get(column)));
            share *= measured.orElseGet(() -> of(group.getValue()));
        }
        return share;
    }

    /** Assumes that the values are equally common, and spread evenly between the bounds. */
    private static OptionalDouble of(ColumnFilter wanted, ColumnStatistics statistics) {
        OptionalDouble distinct = statistics.distinctValues();
        double oneValue = 1 / Math.max(1, distinct.orElse(1 / LEAST_RANGE));
        Optional<List<Object>> points = wanted.points();
        if (points.isPresent()) {
            return distinct.isEmpty() || wanted.accepts(null)
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(Math.min(1, points.get().size() * oneValue));
        }
        if (statistics.bounds().isEmpty()
                || (wanted.lowest().isEmpty() && wanted.highest().isEmpty())) {
            return OptionalDouble.empty();
        }
        double min = position(statistics.bounds().get().min());
        double max = position(statistics.bounds().get().max());
        double from = Math.max(min, wanted.lowest().map(Selectivity::position).orElse(min));
        double to = Math.min(max, wanted.highest().map(Selectivity::position).orElse(max));
        double share = (to - from) / (max - min);
        return Double.isFinite(share) ? OptionalDouble.of(Math.max(oneValue, share)) : OptionalDouble.empty();
    }

    /** A value's place on a line, or NaN if its kind has none. */
    private static double position(Object value) {
        if (value instanceof LocalDate day) {
            return position(day.atStartOfDay());
        }
        if (value instanceof LocalDateTime time) {
            return position(Ticks.sinceEpoch(time));
        }
        if (value instanceof Duration length) {
            return Ticks.seconds(length).doubleValue();
        }
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    static double of(List<Expression> conjuncts) {
        return conjuncts.stream().mapToDouble(Selectivity::of).reduce(1, (a, b) -> a * b);
    }

    static double of(Expression condition) {
        List<Expression> operands = condition.arguments();
        if (condition instanceof Logic logic) {
            return logic.isAnd()
                    ? of(operands)
                    : 1 - operands.stream().mapToDouble(each -> 1 - of(each)).reduce(1, (a, b) -> a * b);
        }
        if (condition.isCallOf(Conditions.NOT)) {
            return 1 - of(operands.get(0));
        }
        if (condition.isCallOf(Comparisons.IN)
                && operands.get(1) instanceof Constant set
                && set.value() instanceof List<?> members) {
            // The longer the list, the more values its column is likely to have.
            return Math.min(UNKNOWN, EQUAL * Math.sqrt(members.size()));
        }
        if (Expressions.isEquality(condition) || (condition instanceof Call call && call.has(SELECTIVE))) {
            return EQUAL;
        }
        return Expressions.comparison(condition)
                .map(operator -> operator == Comparison.NOT_EQUAL ? 1 - EQUAL : RANGE)
                .orElse(UNKNOWN);
    }
}
