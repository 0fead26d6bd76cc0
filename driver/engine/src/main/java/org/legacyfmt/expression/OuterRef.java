package org.legacyfmt.expression;

import java.util.BitSet;
import org.legacyfmt.core.type.DataType;

/** An argument of a sub-query, while the planner tries to make it a join. It never reaches the engine. */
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
}
