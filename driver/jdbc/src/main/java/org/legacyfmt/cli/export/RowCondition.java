package org.legacyfmt.cli.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.Hints;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Snapshots;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.planner.Planner;

/**
 * The condition of {@code --where}, bound to one table. Columns are numbered as in the table.
 *
 * @param onPartition the conjuncts that read nothing but the partition column, and so choose whole files
 * @param onRows the other conjuncts, which choose rows within a file
 */
record RowCondition(Expression onPartition, Expression onRows) {
    static final RowCondition ALL = new RowCondition(Constant.TRUE, Constant.TRUE);

    /** Throws {@link QueryException} if the SQL is wrong for this table. */
    static RowCondition bind(String sql, Inventory.Entry entry, OptionalInt partitionColumn, Snapshots snapshots) {
        String table = new NamedTable(entry.catalog().name(), entry.table())
                .qualifiedName().stream().map(SqlQuoting::identifier).collect(joining("."));
        Plan plan = new Planner(false)
                .plan("SELECT 1 FROM " + table + " WHERE\n" + sql, List.of(), 0, snapshots, Cancellation.NEVER)
                .plan();
        List<Expression> conjuncts = new ArrayList<>();
        columnsOf(plan, conjuncts);
        Map<Boolean, List<Expression>> parted = conjuncts.stream()
                .collect(Collectors.partitioningBy(conjunct -> partitionColumn.isPresent()
                        && conjunct.isDeterministic()
                        && conjunct.columns().stream().allMatch(column -> column == partitionColumn.getAsInt())));
        return new RowCondition(
                Logic.and(requireNonNull(parted.get(true))), Logic.and(requireNonNull(parted.get(false))));
    }

    boolean keepsAllRows() {
        return onRows.equals(Constant.TRUE);
    }

    Map<Integer, ColumnFilter> hints() {
        return Hints.of(Logic.and(List.of(onPartition, onRows)));
    }

    boolean acceptsPartition(FlatVector value) {
        Expression test = onPartition.moveColumns(column -> 0);
        return Evaluators.selector(test).select(Batch.of(1, List.of(value)), new int[1]) == 1;
    }

    /** Returns a plan's columns as expressions over the table's, and gathers the conjuncts of its filters on the way. */
    private static List<Expression> columnsOf(Plan plan, List<Expression> conjuncts) {
        if (plan instanceof Plan.Scan scan) {
            return Plans.columns(scan).stream()
                    .map(column -> column.moveColumns(scan.request().columns()::get))
                    .toList();
        }
        if (!(plan instanceof Plan.Filter || plan instanceof Plan.Project)) {
            // Otherwise a file could go out of date through a change in another table.
            throw new CommandException("--where takes a condition on one row, without sub-queries or further clauses");
        }
        List<Expression> inputs = columnsOf(plan.inputs().get(0), conjuncts);
        List<Expression> own = Plans.expressions(plan).stream()
                .map(expression -> expression.mapColumns(column -> inputs.get(column.index())))
                .toList();
        if (plan instanceof Plan.Project) {
            return own;
        }
        own.forEach(condition -> conjuncts.addAll(Logic.conjuncts(condition)));
        return inputs;
    }
}
