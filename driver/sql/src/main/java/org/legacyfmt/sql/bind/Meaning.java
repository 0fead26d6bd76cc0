package org.legacyfmt.sql.bind;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.plan.Frame.Exclusion;

/** What an operator that is opaque to Calcite stands for. */
public sealed interface Meaning {
    record Literal(Constant value) implements Meaning {}

    record Parameter(int index) implements Meaning {}

    /** A scalar function or operator, by its lower-case name. */
    record Function(String name) implements Meaning {}

    /** A call of a function such as {@code random()}. Its place tells it from another, however often it is copied. */
    record Draw(String name, SqlParserPos place) implements Meaning {}

    /** The forms that matter to the plan's shape. */
    enum Marker implements Meaning {
        /** Its operand must be a condition. */
        CONDITION,
        /** A join condition of an ASOF JOIN. */
        ASOF,
        /** Join conditions that keep the left rows with a match, or without one. */
        SEMI,
        ANTI,
        /** A join condition whose first operand is the ON clause, and whose others are the right side's arguments. */
        LATERAL,
        /** Its operand, a literal that is a whole item of a select list or a whole key. */
        WHOLE,
        /** An element of its operand in each row. */
        UNNEST,
        /** The position of the elements beside it. */
        ORDINALITY
    }

    record Direction(boolean descending, boolean nullsFirst) {}

    /** The operands are the arguments, then the keys to order by, then the filter if there is one. */
    record Aggregate(
            String name, int arity, boolean distinct, List<Direction> order, boolean filtered, boolean ignoresNulls)
            implements Meaning {
        /** GROUPING depends on the grouping set, not on the rows. */
        public boolean isGrouping() {
            return name.equals("grouping") || name.equals("grouping_id");
        }

        public int operandCount() {
            return arity + order.size() + (filtered ? 1 : 0);
        }
    }

    enum Bound {
        UNBOUNDED,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    record Extent(boolean rows, Bound start, Bound end, Exclusion exclusion) {}

    /** The operands are the function's, the two bounds' offsets, the partition keys, and the keys to order by. */
    record Window(Aggregate function, int partitionKeys, List<Direction> order, Extent extent) implements Meaning {}

    enum Quantifier {
        SCALAR,
        ARRAY,
        EXISTS,
        ANY,
        ALL
    }

    /** The operands are the values to compare, and then the query's arguments. */
    record SubQuery(Quantifier quantifier, Comparison comparison, int comparedValues, RelNode query)
            implements Meaning {}

    /** An argument of the nearest enclosing sub-query or lateral join. */
    record Argument(int index) implements Meaning {}
}
