package org.legacyfmt.exec.join;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.Selector;
import org.legacyfmt.function.Comparisons;

/**
 * The parts of a join's residual that read only the build side, computed once for each of its rows and not for each pair.
 * They stand after a {@link PairBatch}'s other columns, or as constants if there is one row.
 */
final class HoistedValues {
    static final HoistedValues NONE = new HoistedValues(List.of(), Map.of());

    private static final int MAX_ROWS = 1 << 18;

    private final List<FlatVector> columns;
    private final Map<Expression, Expression> conjuncts;

    private HoistedValues(List<FlatVector> columns, Map<Expression, Expression> conjuncts) {
        this.columns = columns;
        this.conjuncts = conjuncts;
    }

    static HoistedValues of(JoinShape shape, JoinTable table, Scope scope) {
        Expression residual = shape.residual();
        if (residual == null || !scope.optimised() || table.size() == 0 || table.size() > MAX_ROWS) {
            return NONE;
        }
        Hoister hoister = new Hoister(shape, table, scope);
        Map<Expression, Expression> conjuncts = new HashMap<>();
        Logic.conjuncts(residual).forEach(conjunct -> conjuncts.put(conjunct, hoister.hoist(conjunct)));
        return new HoistedValues(hoister.columns, conjuncts);
    }

    List<FlatVector> columns() {
        return columns;
    }

    /** The test for some of the residual's conjuncts; null for none. */
    @Nullable
    Selector selector(List<Expression> wanted) {
        return wanted.isEmpty()
                ? null
                : Evaluators.selector(Logic.and(wanted.stream()
                        .map(each -> conjuncts.getOrDefault(each, each))
                        .toList()));
    }

    private static final class Hoister {
        private final List<FlatVector> columns = new ArrayList<>();
        private final JoinShape shape;
        private final JoinTable table;
        private final Scope scope;
        private final Reservation memory;
        private long bytes;

        Hoister(JoinShape shape, JoinTable table, Scope scope) {
            this.shape = shape;
            this.table = table;
            this.scope = scope;
            this.memory = scope.newAccount().newReservation();
        }

        Expression hoist(Expression given) {
            if (!readsOnlyBuildSide(given)) {
                return Comparisons.roundFinerSide(given, this::readsOnlyBuildSide)
                        .mapArguments(this::hoist);
            }
            // Text and lists can be of any length.
            boolean isBounded = table.size() <= Batch.MAX_ROWS
                    || given.type().kind().storage() == Kind.Storage.LONG
                    || given.type().kind().isFloating();
            FlatVector values = !isBounded || (given instanceof ColumnRef && table.size() > 1)
                    ? null
                    : table.evaluate(
                                    given.moveColumns(
                                            column -> column - shape.build().offset()),
                                    scope)
                            .orElse(null);
            if (values == null || !memory.tryHold(bytes + values.retainedBytes())) {
                return given;
            }
            bytes += values.retainedBytes();
            if (table.size() == 1) {
                return new Constant(Values.get(given.type(), values, 0), given.type());
            }
            columns.add(values);
            return new ColumnRef(PairBatch.firstHoisted(shape) + columns.size() - 1, given.type());
        }

        private boolean readsOnlyBuildSide(Expression value) {
            BitSet read = value.columns();
            int first = shape.build().offset();
            return value.isDeterministic()
                    && read.nextSetBit(0) >= first
                    && read.length() <= first + shape.build().width();
        }
    }
}
