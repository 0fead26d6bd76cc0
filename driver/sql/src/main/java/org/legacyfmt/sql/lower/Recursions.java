package org.legacyfmt.sql.lower;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.util.Util;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** WITH RECURSIVE. A column's type widens until it holds what the recursive part computes from it. */
final class Recursions {
    private static final int MAX_WIDENINGS = 8;

    private Recursions() {}

    static String nameOf(RelOptTable workTable) {
        return Ascii.toLowerCase(Util.last(workTable.getQualifiedName()));
    }

    static Plan lower(RepeatUnion recursion, Context context) {
        String name = nameOf(requireNonNull(recursion.getTransientTable()));
        Plan seed = Lowering.lower(recursion.getSeedRel(), context);
        List<DataType> types = seed.types();
        for (int attempt = 0; attempt < MAX_WIDENINGS; attempt++) {
            Plan.WorkTable rows = new Plan.WorkTable(name, types);
            Plan step = Lowering.lower(recursion.getIterativeRel(), context.with(rows));
            List<DataType> wider = Streams.zip(types.stream(), step.types().stream(), Recursions::widen)
                    .toList();
            if (wider.equals(types)) {
                List<Expression> keys = recursion.all
                        ? List.of()
                        : Plans.columns(rows).stream().map(Keys::of).toList();
                return new Plan.Recursion(name, cast(seed, types), cast(step, types), keys);
            }
            types = wider;
        }
        throw new QueryException(
                SqlState.TYPE_MISMATCH,
                "A column of a recursive query gains digits at every step; CAST it to a fixed type");
    }

    /** A sum gains a digit before the point each time, so decimals start with room for that. */
    private static DataType widen(DataType soFar, DataType computed) {
        DataType common = CommonTypes.of("WITH RECURSIVE", List.of(soFar, computed));
        return common.kind() == Kind.DECIMAL && !common.equals(soFar)
                ? DataType.decimal(
                        Math.max(soFar.precision(), DataType.MAX_DECIMAL_PRECISION + common.scale()), common.scale())
                : common;
    }

    private static Plan cast(Plan plan, List<DataType> types) {
        return new Plan.Project(
                plan,
                Streams.zip(Plans.columns(plan).stream(), types.stream(), Casts::cast)
                        .toList());
    }
}
