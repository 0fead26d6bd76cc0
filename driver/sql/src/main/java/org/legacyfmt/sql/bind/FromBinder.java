package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.concat;
import static org.legacyfmt.plan.Sequences.last;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSampleSpec;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.SqlUtil;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.lower.Sampling;

/** Binds the tables, queries and functions of a FROM clause. */
record FromBinder(Binder binder, NameScope scope) {
    /** Whether a source may refer to those before it. */
    static boolean isLateral(SqlNode from) {
        if (from instanceof SqlJoin join) {
            return isLateral(join.getLeft()) || isLateral(join.getRight());
        }
        SqlKind kind = SqlUtil.stripAs(from).getKind();
        return kind == SqlKind.LATERAL || kind == SqlKind.COLLECTION_TABLE;
    }

    From bind(SqlNode from) {
        if (from instanceof SqlJoin join) {
            return new JoinBinder(binder, scope).bind(join);
        }
        if (from.getKind() == SqlKind.TABLESAMPLE) {
            return sample((SqlCall) from);
        }
        SqlNode source = withoutLateral(SqlUtil.stripAs(withoutLateral(from)));
        List<String> naming = withoutLateral(from) instanceof SqlCall call && call.getKind() == SqlKind.AS
                ? SqlIdentifier.simpleNames(call.getOperandList().subList(1, call.operandCount()))
                : List.of();
        String alias = naming.isEmpty() ? ownName(source) : naming.get(0);
        Relation unnamed = relation(source, alias);
        Relation relation = binder.at(
                from.getParserPosition(),
                () -> unnamed.renamed(alias, naming.stream().skip(1).toList()));
        List<String> table = naming.isEmpty()
                        && source instanceof SqlIdentifier name
                        && commonTable(name).isEmpty()
                ? binder.table(name.names).qualifiedName()
                : List.of();
        PlanBuilder rows = new PlanBuilder(relation.plan());
        Optional<Field> presence = binder.statement().mayUseWholeRow(alias)
                ? Optional.of(Field.computed("", rows.place(Constant.TRUE), DataType.BOOLEAN, false))
                : Optional.empty();
        return new From(
                rows.plan(), List.of(new From.Source(alias, table, relation.fields(), presence)), relation.fields());
    }

    private Relation relation(SqlNode source, String alias) {
        if (source instanceof SqlIdentifier name) {
            binder.countSources(1);
            return commonTable(name)
                    .map(table -> table.use().apply(scope))
                    .orElseGet(() -> scan(binder.table(name.names)));
        }
        if (source instanceof SqlPivot pivot) {
            return new PivotBinder(binder, scope.with(bind(pivot.query))).pivot(pivot);
        }
        if (source instanceof SqlUnpivot unpivot) {
            return new PivotBinder(binder, scope.with(bind(unpivot.query))).unpivot(unpivot);
        }
        if (source.getKind() == SqlKind.COLLECTION_TABLE) {
            return new TableFunctionBinder(binder, scope).bind((SqlCall) source, alias);
        }
        return new QueryBinder(binder, scope).bind(source);
    }

    private Optional<NameScope.CommonTable> commonTable(SqlIdentifier name) {
        return name.isSimple() ? scope.findCommonTable(name.getSimple()) : Optional.empty();
    }

    private static Relation scan(NamedTable named) {
        FormatTable table = named.table();
        List<Field> fields = new ArrayList<>();
        for (Column column : table.definition().columns()) {
            List<String> origin = concat(named.qualifiedName(), List.of(column.name()));
            fields.add(new Field(
                    column.name(),
                    column.name(),
                    fields.size(),
                    column.type(),
                    column.nullable(),
                    origin,
                    column.hidden()));
        }
        return new Relation(
                new Plan.Scan(
                        String.join(".", named.qualifiedName()),
                        table,
                        ScanRequest.of(table.allColumns()),
                        fields.stream().map(Field::type).toList()),
                fields);
    }

    private From sample(SqlCall call) {
        From from = bind(call.operand(0));
        SqlSampleSpec.SqlTableSampleSpec sample =
                (SqlSampleSpec.SqlTableSampleSpec) SqlLiteral.sampleValue(call.operand(1));
        double probability = sample.sampleRate.doubleValue();
        if (probability > 1) {
            throw binder.error(SqlState.INVALID_ARGUMENT, "TABLESAMPLE takes a percentage from 0 to 100", call);
        }
        return from.withPlan(
                sample.isRepeatable()
                        ? Sampling.repeatable(from.plan(), probability, sample.getRepeatableSeed())
                        : Sampling.random(from.plan(), probability));
    }

    private static String ownName(SqlNode source) {
        if (source instanceof SqlIdentifier name) {
            return last(name.names);
        }
        return source.getKind() == SqlKind.COLLECTION_TABLE
                ? ExpressionBinder.nameOf(TableFunctionBinder.function((SqlCall) source))
                : "";
    }

    private static SqlNode withoutLateral(SqlNode from) {
        return from.getKind() == SqlKind.LATERAL ? ((SqlCall) from).operand(0) : from;
    }
}
