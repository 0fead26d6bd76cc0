package org.legacyfmt.exec.join;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.Plan;

/**
 * One input of a join.
 *
 * @param offset where its columns start in a pair of rows
 * @param alone which of its rows the join gives without a partner: the unmatched in an outer or anti join, and the
 *     matched in a semi join
 */
record JoinSide(Plan plan, List<DataType> types, List<Integer> keys, int offset, Alone alone) {
    enum Alone {
        NONE,
        MATCHED,
        UNMATCHED;

        boolean gives(boolean matched) {
            return this == (matched ? MATCHED : UNMATCHED);
        }
    }

    static JoinSide left(Plan plan, List<JoinKey> keys, Alone alone) {
        return new JoinSide(plan, plan.types(), keys.stream().map(JoinKey::left).toList(), 0, alone);
    }

    static JoinSide right(Plan plan, List<JoinKey> keys, JoinSide left, Alone alone) {
        return new JoinSide(
                plan, plan.types(), keys.stream().map(JoinKey::right).toList(), left.width(), alone);
    }

    int width() {
        return types.size();
    }

    List<DataType> numberedTypes() {
        return NumberedBatch.types(types);
    }
}
