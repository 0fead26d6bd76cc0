package org.legacyfmt.sql.bind;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** The opaque operators of one statement. Calcite compares operators by name, so each meaning gets a name of its own. */
public final class OpaqueOperators {
    private final Map<Meaning, SqlOperator> byMeaning = new HashMap<>();

    OpaqueOperators() {}

    public static Optional<Meaning> meaningOf(SqlOperator operator) {
        return operator instanceof Opaque opaque ? Optional.of(opaque.meaning()) : Optional.empty();
    }

    public static @Nullable Meaning meaningOf(RexNode node) {
        return node instanceof RexCall call ? meaningOf(call.getOperator()).orElse(null) : null;
    }

    static @Nullable Meaning meaningOf(SqlNode node) {
        return node instanceof SqlCall call ? meaningOf(call.getOperator()).orElse(null) : null;
    }

    static RelDataType anyType(RelDataTypeFactory types, boolean nullable) {
        return types.createTypeWithNullability(types.createSqlType(SqlTypeName.ANY), nullable);
    }

    SqlOperator of(Meaning meaning) {
        String name = "$" + byMeaning.size();
        return byMeaning.computeIfAbsent(
                meaning, key -> key instanceof Meaning.Aggregate ? new Aggregator(name, key) : new Scalar(name, key));
    }

    SqlCall call(Meaning meaning, SqlParserPos position, List<SqlNode> operands) {
        return of(meaning).createCall(position, operands);
    }

    private static SqlReturnTypeInference returnType(Meaning meaning) {
        boolean isCondition = meaning instanceof Meaning.Marker
                && meaning != Meaning.Marker.WHOLE
                && meaning != Meaning.Marker.UNNEST
                && meaning != Meaning.Marker.ORDINALITY;
        return binding -> {
            RelDataTypeFactory types = binding.getTypeFactory();
            return isCondition
                    ? types.createTypeWithNullability(types.createSqlType(SqlTypeName.BOOLEAN), true)
                    : anyType(types, true);
        };
    }

    /** Skips Calcite's look-up of overloads: the operator is already the right one. */
    private static RelDataType derive(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        SqlValidatorScope operandScope = scope.getOperandScope(call);
        call.getOperandList().forEach(operand -> validator.deriveType(operandScope, operand));
        return call.getOperator().validateOperands(validator, operandScope, call);
    }

    private interface Opaque {
        Meaning meaning();
    }

    private static final class Scalar extends SqlOperator implements Opaque {
        private final Meaning meaning;

        Scalar(String name, Meaning meaning) {
            super(name, SqlKind.OTHER, MDX_PRECEDENCE, true, returnType(meaning), null, OperandTypes.VARIADIC);
            this.meaning = meaning;
        }

        @Override
        public Meaning meaning() {
            return meaning;
        }

        @Override
        public SqlSyntax getSyntax() {
            return SqlSyntax.FUNCTION;
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            return derive(validator, scope, call);
        }
    }

    private static final class Aggregator extends SqlAggFunction implements Opaque {
        private final Meaning meaning;

        Aggregator(String name, Meaning meaning) {
            super(
                    name,
                    null,
                    SqlKind.OTHER_FUNCTION,
                    returnType(meaning),
                    null,
                    OperandTypes.VARIADIC,
                    SqlFunctionCategory.SYSTEM,
                    false,
                    false,
                    Optionality.FORBIDDEN);
            this.meaning = meaning;
        }

        @Override
        public Meaning meaning() {
            return meaning;
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            return derive(validator, scope, call);
        }
    }
}
