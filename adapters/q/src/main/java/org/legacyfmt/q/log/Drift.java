package org.legacyfmt.q.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;

/**
 * Tells a drift in type from a different set of columns. Each pair must widen exactly, as between partitions. Columns
 * of a log are mostly matched by position alone, so two things that would widen are taken as signs of other columns:
 * text in place of a symbol, and numbers that trade places, as in (int; float) and (float; int).
 */
final class Drift {
    private static final QColumnType SYMBOL = QColumnType.atomsOf(QType.SYMBOL);

    private Drift() {}

    /** The types that hold both lists, if they can be the same columns. */
    static Optional<List<QColumnType>> widen(List<QColumnType> left, List<QColumnType> right) {
        if (left.size() != right.size()) {
            return Optional.empty();
        }
        List<QColumnType> wider = new ArrayList<>();
        boolean rises = false;
        boolean falls = false;
        for (int column = 0; column < left.size(); column++) {
            Optional<QColumnType> type = widen(left.get(column), right.get(column));
            if (type.isEmpty()) {
                return Optional.empty();
            }
            wider.add(type.get());
            if (left.get(column).form() == right.get(column).form()) {
                int step = numberRank(right.get(column)) - numberRank(left.get(column));
                rises |= step > 0;
                falls |= step < 0;
            }
        }
        return rises && falls ? Optional.empty() : Optional.of(wider);
    }

    /** Whether messages can have the columns of a declaration, in which an untyped list stands for any type. */
    static boolean fits(List<QColumnType> declared, List<QColumnType> logged) {
        if (declared.size() != logged.size()) {
            return false;
        }
        List<QColumnType> expected = new ArrayList<>(declared);
        for (int column = 0; column < expected.size(); column++) {
            if (expected.get(column).equals(QColumnType.UNTYPED)) {
                expected.set(column, logged.get(column));
            }
        }
        return widen(expected, logged).isPresent();
    }

    private static Optional<QColumnType> widen(QColumnType left, QColumnType right) {
        if (left.equals(SYMBOL) != right.equals(SYMBOL)) {
            return Optional.empty();
        }
        // Chars among lists are strings of one letter.
        return left.widen(right)
                .map(type -> left.form() != right.form() && type.form() == QColumnType.Form.ATOM
                        ? QColumnType.STRING
                        : type);
    }

    private static int numberRank(QColumnType type) {
        Kind kind = QColumnType.atomsOf(type.element()).sqlType().kind();
        return kind.isFloating() ? 2 : kind.isInteger() ? 1 : 0;
    }
}
