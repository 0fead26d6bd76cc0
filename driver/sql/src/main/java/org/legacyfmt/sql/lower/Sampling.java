package org.legacyfmt.sql.lower;

import com.google.common.hash.Hashing;
import java.time.Instant;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.WindowCall;

/** TABLESAMPLE, as Bernoulli sampling: each row is kept with the same probability. */
public final class Sampling {
    private Sampling() {}

    public static Plan random(Plan input, double probability) {
        return keep(new PlanBuilder(input), input, Functions.call("random", List.of(), Instant.EPOCH), probability);
    }

    /** A row's draw is a hash of the seed and its position, so threads cannot change the sample. */
    public static Plan repeatable(Plan input, double probability, int seed) {
        PlanBuilder rows = new PlanBuilder(input);
        Expression position = rows.number(WindowCall.Rank.ROW_NUMBER, List.of(), List.of());
        Expression draw = Calls.strict("SAMPLE", DataType.DOUBLE, List.of(position, Constant.of(seed)), values -> {
            long hash = Hashing.murmur3_128(seed).hashLong((Long) values[0]).asLong();
            return (hash >>> 11) * 0x1p-53;
        });
        return keep(rows, input, draw, probability);
    }

    private static Plan keep(PlanBuilder rows, Plan input, Expression draw, double probability) {
        rows.filter(Comparisons.compare(Comparison.LESS, rows.column(rows.place(draw)), Constant.ofValue(probability)));
        return rows.firstColumns(input.types().size());
    }
}
