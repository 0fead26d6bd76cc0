package org.legacyfmt.expression;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.legacyfmt.core.type.DataType;

/** An immutable, typed expression over the columns of a batch. Its text is what EXPLAIN shows. */
public sealed interface Expression permits ColumnRef, OuterRef, LambdaParameter, Constant, Call, Logic, Case {
    DataType type();

    default List<Expression> arguments() {
        return List.of();
    }

    default boolean isCallOf(String name) {
        return this instanceof Call call && call.name().equals(name);
    }

    /** The same expression over other arguments of the same types. */
    default Expression mapArguments(UnaryOperator<Expression> mapping) {
        return this;
    }

    /** Replaces each column by an expression of the same type. */
    default Expression mapColumns(Function<ColumnRef, Expression> mapping) {
        return this instanceof ColumnRef column
                ? mapping.apply(column)
                : Calls.fold(mapArguments(argument -> argument.mapColumns(mapping)));
    }

    /** The same expression over columns at other positions. */
    default Expression moveColumns(IntUnaryOperator positions) {
        return mapColumns(column -> new ColumnRef(positions.applyAsInt(column.index()), column.type()));
    }

    /** The columns that it reads. */
    default BitSet columns() {
        BitSet columns = new BitSet();
        arguments().forEach(argument -> columns.or(argument.columns()));
        return columns;
    }

    /** Whether the same row always gives the same value. */
    default boolean isDeterministic() {
        return arguments().stream().allMatch(Expression::isDeterministic);
    }

    /** Whether it can be NULL, given which columns can. False is a promise; true may be cautious. */
    default boolean isNullable(IntPredicate nullableColumns) {
        return arguments().isEmpty() || arguments().stream().anyMatch(argument -> argument.isNullable(nullableColumns));
    }
}
