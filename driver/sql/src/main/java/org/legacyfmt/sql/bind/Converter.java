package org.legacyfmt.sql.bind;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;

/** Calcite's validator and converter, set to leave a query's expressions as they are. */
final class Converter {
    private static final SqlValidator.Config VALIDATION =
            SqlValidator.Config.DEFAULT.withIdentifierExpansion(true).withTypeCoercionEnabled(false);
    private static final SqlToRelConverter.Config CONVERSION = SqlToRelConverter.config()
            .withExpand(false)
            .withCreateValuesRel(false)
            .withRemoveSortInSubQuery(false)
            .withAddJsonTypeOperatorEnabled(false)
            .withRelBuilderConfigTransform(builder -> builder.withSimplify(false)
                    .withSimplifyValues(false)
                    .withAggregateUnique(true)
                    .withBloat(-1));

    private final CalciteSchema tables = CalciteSchema.createRootSchema(false, false);
    private final RelDataTypeFactory types = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
    private final CalciteCatalogReader catalog =
            new CalciteCatalogReader(tables, List.of(), types, CalciteConnectionConfig.DEFAULT);
    private final RelOptCluster cluster =
            RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
    private final Cancellation cancellation;

    Converter(Cancellation cancellation) {
        this.cancellation = cancellation;
        cluster.setMetadataQuerySupplier(Metadata::new);
    }

    void register(TableUse table) {
        tables.add(table.registeredName(), table);
    }

    RelRoot convert(SqlNode query) {
        SqlValidator validator = new Validator();
        return new ToRelations(validator).convertQuery(validator.validate(query), false, true);
    }

    private static final class Metadata extends RelMetadataQuery {
        Metadata() {
            // The default compiles its handlers with Janino.
            super(new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE));
        }

        /** To compare predicates, Calcite would try to compile our operators. */
        @Override
        public RelOptPredicateList getPulledUpPredicates(RelNode node) {
            return RelOptPredicateList.EMPTY;
        }
    }

    private final class Validator extends SqlValidatorImpl {
        private final IdentityHashMap<SqlSelect, Boolean> aggregating = new IdentityHashMap<>();

        Validator() {
            super(SqlStdOperatorTable.instance(), catalog, types, VALIDATION);
        }

        @Override
        public RelDataType deriveType(SqlValidatorScope scope, SqlNode expression) {
            cancellation.check();
            return super.deriveType(scope, expression);
        }

        /** Calcite searches the whole select list again for each of its items. */
        @Override
        public boolean isAggregate(SqlSelect select) {
            return aggregating.computeIfAbsent(select, super::isAggregate);
        }

        /** Our operators take operands of any type, so there is nothing to infer, and trying costs a walk for each level. */
        @Override
        protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
            if (OpaqueOperators.meaningOf(node) == null) {
                super.inferUnknownTypes(inferred, scope, node);
            }
        }
    }

    private final class ToRelations extends SqlToRelConverter {
        ToRelations(SqlValidator validator) {
            super(
                    (type, sql, schema, path) -> {
                        throw new IllegalStateException("There are no views");
                    },
                    validator,
                    catalog,
                    Converter.this.cluster,
                    StandardConvertletTable.INSTANCE,
                    CONVERSION);
        }

        @Override
        protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard board) {
            cancellation.check();
            return OpaqueOperators.meaningOf(node) != null && node instanceof SqlCall call
                    ? rexBuilder.makeCall(
                            call.getOperator(),
                            call.getOperandList().stream()
                                    .map(board::convertExpression)
                                    .toList())
                    : null;
        }

        /** Calcite's own would move parts of the condition about. */
        @Override
        protected RelNode createJoin(Blackboard board, RelNode left, RelNode right, RexNode on, JoinRelType type) {
            return LogicalJoin.create(left, right, List.of(), on, Set.of(), type);
        }
    }
}
