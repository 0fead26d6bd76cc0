package org.legacyfmt.sql.lower;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Spool;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.Namespace;
import org.legacyfmt.sql.bind.BoundQuery;
import org.legacyfmt.sql.bind.Meaning;
import org.legacyfmt.sql.bind.TableUse;

/** Lowers each of Calcite's relational operators. */
public final class Lowering {
    private Lowering() {}

    public static Plan plan(
            BoundQuery query,
            List<NamedTable> tables,
            Namespace namespace,
            Parameters parameters,
            Cancellation cancellation) {
        Context context = new Context(tables, namespace, parameters, Instant.now(), cancellation, List.of(), Map.of());
        return new PlanBuilder(lower(query.relation(), context))
                .firstColumns(query.outputs().size());
    }

    static Plan lower(RelNode relation, Context context) {
        context.cancellation().check();
        if (relation instanceof TableScan scan) {
            return scan(scan, context);
        }
        if (relation instanceof Project project) {
            PlanBuilder rows = new PlanBuilder(lower(project.getInput(), context));
            return rows.project(new ExpressionLowering(context, rows).lowerSelectList(project.getProjects()));
        }
        if (relation instanceof Filter filter) {
            return filter(lower(filter.getInput(), context), filter.getCondition(), context);
        }
        if (relation instanceof Aggregate aggregate) {
            return Groupings.lower(aggregate, lower(aggregate.getInput(), context));
        }
        if (relation instanceof Join join) {
            return Joins.lower(join, context);
        }
        if (relation instanceof Sort sort) {
            return limit(sort, sort(sort, lower(sort.getInput(), context)), context);
        }
        if (relation instanceof SetOp operation) {
            return SetOperations.lower(operation, context);
        }
        if (relation instanceof RepeatUnion recursion) {
            return Recursions.lower(recursion, context);
        }
        if (relation instanceof Spool spool) {
            return lower(spool.getInput(), context);
        }
        if (relation instanceof org.apache.calcite.rel.core.Values values) {
            return values(values);
        }
        throw new QueryException(
                SqlState.NOT_SUPPORTED, "This kind of query is not supported: " + relation.getRelTypeName());
    }

    static Plan filter(Plan input, RexNode condition, Context context) {
        PlanBuilder rows = new PlanBuilder(input);
        int width = rows.width();
        new ExpressionLowering(context, rows).filterBy(condition);
        return rows.firstColumns(width);
    }

    private static Plan scan(TableScan scan, Context context) {
        TableUse use = scan.getTable().unwrap(TableUse.class);
        if (use == null) {
            return requireNonNull(context.workTables().get(Recursions.nameOf(scan.getTable())));
        }
        NamedTable named = context.tables().get(use.index());
        FormatTable table = named.table();
        return new Plan.Scan(
                String.join(".", named.qualifiedName()),
                table,
                ScanRequest.of(table.allColumns()),
                table.definition().columns().stream().map(Column::type).toList());
    }

    private static Plan sort(Sort sort, Plan input) {
        PlanBuilder rows = new PlanBuilder(input);
        int width = rows.width();
        List<SortKey> keys = new ArrayList<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
            keys.add(rows.placeSortKey(
                    rows.column(key.getFieldIndex()), new Meaning.Direction(key.direction.isDescending(), nullsFirst)));
        }
        if (!keys.isEmpty()) {
            rows.extend(keyed -> new Plan.Sort(keyed, keys, Long.MAX_VALUE));
        }
        return rows.firstColumns(width);
    }

    private static Plan limit(Sort sort, Plan input, Context context) {
        long offset = rowCount(sort.offset, "OFFSET", 0, context);
        long count = rowCount(sort.fetch, "LIMIT", Long.MAX_VALUE, context);
        return offset == 0 && count == Long.MAX_VALUE ? input : new Plan.Limit(input, offset, count);
    }

    private static long rowCount(@Nullable RexNode count, String clause, long absent, Context context) {
        if (count instanceof RexDynamicParam parameter) {
            context.parameters().expect(parameter.getIndex(), DataType.BIGINT);
            Constant value = context.parameters().value(parameter.getIndex());
            return value.value() == null ? absent : RowCounts.of(value, clause);
        }
        return count instanceof RexLiteral literal ? RowCounts.of(ExpressionLowering.literal(literal), clause) : absent;
    }

    /** Calcite makes these only for its own ends, as users' values are all opaque to it. */
    private static Plan values(org.apache.calcite.rel.core.Values values) {
        checkState(values.getTuples().size() == 1, "Calcite made %s", values);
        return new Plan.Project(
                Plans.ONE_ROW,
                values.getTuples().get(0).stream()
                        .<Expression>map(ExpressionLowering::literal)
                        .toList());
    }
}
