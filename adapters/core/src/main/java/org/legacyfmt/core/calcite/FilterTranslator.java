package org.legacyfmt.core.calcite;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnFilter;

/**
 * Turns Calcite's conditions into filters by column. They may let through more rows than the conditions do, but never
 * fewer; Calcite tests every row again.
 *
 * @param context holds the values of parameters
 */
record FilterTranslator(List<Column> columns, DataContext context) {
    Map<Integer, ColumnFilter> allOf(List<RexNode> conditions) {
        Map<Integer, ColumnFilter> filters = new HashMap<>();
        for (RexNode condition : conditions) {
            translate(condition).forEach((column, filter) -> filters.merge(column, filter, ColumnFilter::and));
        }
        return filters;
    }

    private Map<Integer, ColumnFilter> anyOf(List<RexNode> conditions) {
        Map<Integer, ColumnFilter> filters = new HashMap<>(translate(conditions.get(0)));
        for (RexNode condition : conditions.subList(1, conditions.size())) {
            Map<Integer, ColumnFilter> other = translate(condition);
            filters.keySet().retainAll(other.keySet());
            filters.replaceAll((column, filter) -> filter.or(other.getOrDefault(column, ColumnFilter.ALL)));
        }
        return filters;
    }

    private Map<Integer, ColumnFilter> translate(RexNode condition) {
        if (!(condition instanceof RexCall call)) {
            return on(condition, ColumnFilter.anyOf(List.of(true)));
        }
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case AND -> allOf(operands);
            case OR -> anyOf(operands);
            case SEARCH -> {
                RexNode expanded = RexUtil.expandSearch(new RexBuilder(context.getTypeFactory()), null, call);
                yield expanded.isA(SqlKind.SEARCH) ? Map.of() : translate(expanded);
            }
            case NOT -> on(operands.get(0), ColumnFilter.anyOf(List.of(false)));
            case IS_NULL -> on(operands.get(0), ColumnFilter.ONLY_NULL);
            case IS_NOT_NULL -> on(operands.get(0), ColumnFilter.NOT_NULL);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                column(operands.get(0)) != null
                        ? compare(operands.get(0), call.getKind(), operands.get(1))
                        : compare(operands.get(1), call.getKind().reverse(), operands.get(0));
            default -> Map.of();
        };
    }

    private Map<Integer, ColumnFilter> compare(RexNode left, SqlKind comparison, RexNode right) {
        RexInputRef column = column(left);
        Object constant = constant(right);
        if (column == null || constant == null || !areAlike(column.getType(), right.getType())) {
            return Map.of();
        }
        return Map.of(
                column.getIndex(),
                StockComparisons.filter(
                        columns.get(column.getIndex()).type(),
                        column.getType().getSqlTypeName(),
                        comparison,
                        constant));
    }

    private static Map<Integer, ColumnFilter> on(RexNode operand, ColumnFilter filter) {
        RexInputRef column = column(operand);
        return column == null ? Map.of() : Map.of(column.getIndex(), filter);
    }

    private static @Nullable RexInputRef column(RexNode node) {
        return withoutWidening(node) instanceof RexInputRef column ? column : null;
    }

    private @Nullable Object constant(RexNode operand) {
        RexNode node = withoutWidening(operand);
        if (node instanceof RexDynamicParam parameter) {
            return parameter(parameter);
        }
        if (!(node instanceof RexLiteral literal)) {
            return null;
        }
        return switch (literal.getType().getSqlTypeName()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> literal.getValueAs(BigDecimal.class);
            case DOUBLE -> literal.getValueAs(Double.class);
            case BOOLEAN -> literal.getValueAs(Boolean.class);
            case CHAR, VARCHAR -> literal.getValueAs(String.class);
            case DATE, TIME -> literal.getValueAs(Integer.class);
            case TIMESTAMP -> literal.getValueAs(Long.class);
            default -> null;
        };
    }

    /** Only a value that Calcite will use as it is: it converts any other to the parameter's type first. */
    private @Nullable Object parameter(RexDynamicParam parameter) {
        Object value = context.get("?" + parameter.getIndex());
        return switch (parameter.getType().getSqlTypeName()) {
            case INTEGER -> value instanceof Integer number ? BigDecimal.valueOf(number) : null;
            case BIGINT ->
                value instanceof Integer || value instanceof Long
                        ? BigDecimal.valueOf(((Number) value).longValue())
                        : null;
            case DATE -> value instanceof Integer ? value : null;
            case VARCHAR ->
                value instanceof String && parameter.getType().getPrecision() == RelDataType.PRECISION_NOT_SPECIFIED
                        ? value
                        : null;
            default -> null;
        };
    }

    private static RexNode withoutWidening(RexNode node) {
        if (node instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
            RexNode operand = cast.getOperands().get(0);
            if (SqlTypeUtil.equalSansNullability(operand.getType(), cast.getType())
                    || (SqlTypeUtil.isExactNumeric(cast.getType())
                            && SqlTypeUtil.isExactNumeric(operand.getType())
                            && RexUtil.isLosslessCast(cast))) {
                return withoutWidening(operand);
            }
        }
        return node;
    }

    private static boolean areAlike(RelDataType column, RelDataType constant) {
        return column.getSqlTypeName() == constant.getSqlTypeName()
                || (SqlTypeUtil.isExactNumeric(column) && SqlTypeUtil.isExactNumeric(constant))
                || (column.getSqlTypeName() == SqlTypeName.VARCHAR && SqlTypeUtil.isCharacter(constant));
    }
}
