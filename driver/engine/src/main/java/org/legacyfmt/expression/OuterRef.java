package org.legacyfmt.expression;

import java.util.BitSet;
import org.legacyfmt.core.type.DataType;

/** An argument of a correlated sub-query. It becomes a column of a join, or a constant before the sub-query runs. */
public record OuterRef(int index, DataType type) implements Expression {
    /** The arguments that an expression refers to. */
    public static BitSet usedBy(Expression expression) {
        BitSet used = new BitSet();
        if (expression instanceof OuterRef outer) {
            used.set(outer.index);
        }
        expression.arguments().forEach(argument -> used.or(usedBy(argument)));
        return used;
    }

    @Override
    public String toString() {
        return "outer $" + index;
    }
}
