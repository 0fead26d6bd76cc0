package org.legacyfmt.sql.bind;

import com.google.common.collect.Streams;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Binds the union of a WITH RECURSIVE. The step is bound again with wider types until they hold what it computes. */
final class RecursionBinder {
    private static final int MAX_WIDENINGS = 8;

    private final Binder binder;
    private final NameScope scope;
    private final SqlIdentifier name;
    private final String workTable;
    private boolean namesItself;

    RecursionBinder(Binder binder, NameScope scope, SqlIdentifier name, String workTable) {
        this.binder = binder;
        this.scope = scope;
        this.name = name;
        this.workTable = workTable;
    }

    Relation bind(SqlCall union, Relation seed) {
        SqlNode typedStep = union.operand(1);
        List<DataType> types = seed.plan().types();
        for (int attempt = 0; attempt < MAX_WIDENINGS; attempt++) {
            List<DataType> tried = types;
            Relation rows = new Relation(
                    new Plan.WorkTable(workTable, tried),
                    seed.fields().stream()
                            .map(field -> field.widened(tried.get(field.index()), true))
                            .toList());
            namesItself = false;
            NameScope inStep = scope.with(new NameScope.CommonTable(name.getSimple(), name, user -> use(rows, user)));
            Relation step = new QueryBinder(binder, inStep).bind(typedStep);
            if (!namesItself || step.fields().size() != tried.size()) {
                return new SetOperationBinder(binder, scope)
                        .combine(union, List.of(seed, step), union.getOperandList());
            }
            types = binder.at(
                    typedStep.getParserPosition(),
                    () -> Streams.zip(tried.stream(), step.plan().types().stream(), RecursionBinder::widen)
                            .toList());
            if (types.equals(tried)) {
                List<Expression> keys = ((SqlSetOperator) union.getOperator()).isAll()
                        ? List.of()
                        : Plans.columns(rows.plan()).stream().map(Keys::of).toList();
                return rows.withPlan(
                        new Plan.Recursion(workTable, cast(seed.plan(), types), cast(step.plan(), types), keys));
            }
        }
        throw binder.error(
                SqlState.TYPE_MISMATCH,
                "A column of a recursive query gains digits at every step; CAST it to a fixed type,",
                typedStep);
    }

    /** A WITH query inside the step counts as a sub-query. */
    private Relation use(Relation rows, NameScope user) {
        if (user.level() != scope.level() || namesItself) {
            throw binder.error(
                    SqlState.NOT_SUPPORTED,
                    "A recursive query may name itself only once, and not in a sub-query",
                    name);
        }
        namesItself = true;
        return rows;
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
