package org.legacyfmt.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** Makes the evaluators and selectors of expressions. Each is for one thread. */
public final class Evaluators {
    private static final Evaluators DICTIONARY_AWARE = new Evaluators(true);
    private static final Evaluators PER_ROW = new Evaluators(false);

    private final boolean usesDictionaries;

    private Evaluators(boolean usesDictionaries) {
        this.usesDictionaries = usesDictionaries;
    }

    public static Evaluator of(Expression expression) {
        return DICTIONARY_AWARE.sharing(expression);
    }

    /** For several expressions of the same batches, which then compute what they have in common once. */
    public static CommonSubexpressions ofAll(List<Expression> expressions) {
        return new CommonSubexpressions(expressions, DICTIONARY_AWARE);
    }

    boolean usesDictionaries() {
        return usesDictionaries;
    }

    private Evaluator sharing(Expression expression) {
        CommonSubexpressions common = new CommonSubexpressions(List.of(expression), this);
        Evaluator result = common.results().get(0);
        return batch -> result.evaluate(common.extend(batch));
    }

    /** The selector of a filter. It may call {@link Batch#column(int, int[], int)}, and keeps nothing that it gets. */
    public static Selector selector(Expression condition) {
        return DICTIONARY_AWARE.selector(condition, true);
    }

    /** The boxed value of an expression that reads no column. */
    public static @Nullable Object valueOf(Expression expression) {
        return Values.get(expression.type(), PER_ROW.evaluator(expression).evaluate(Batch.of(1, List.of())), 0);
    }

    Evaluator evaluator(Expression expression) {
        if (expression instanceof ColumnRef column) {
            return batch -> batch.column(column.index());
        }
        if (expression instanceof Constant constant) {
            FlatVector value = Values.single(constant.type(), constant.value());
            return batch -> DictionaryVector.constant(value, batch.size());
        }
        if (canUseDictionary(expression)) {
            return new DictionaryAwareEvaluator(expression, PER_ROW.sharing(expression));
        }
        if (expression instanceof Logic logic) {
            return new LogicEvaluator(logic.isAnd(), evaluators(logic.arguments()));
        }
        if (expression instanceof Case choice) {
            return new CaseEvaluator(choice, this);
        }
        Call call = (Call) expression;
        Kernel kernel = call.kernels().get();
        Arguments arguments = new Arguments(evaluators(call.arguments()));
        return batch -> {
            Vector[] values = arguments.evaluate(batch);
            return InliningBarrier.call(() -> kernel.apply(values, batch.size()));
        };
    }

    Selector selector(Expression condition, boolean decodesLate) {
        if (canUseDictionary(condition)) {
            return new DictionaryAwareEvaluator(condition, PER_ROW.evaluator(condition))
                    .selector(PER_ROW.selector(condition, false));
        }
        if (condition instanceof Logic logic) {
            List<Selector> operands = logic.arguments().stream()
                    .map(operand -> selector(operand, false))
                    .toList();
            return logic.isAnd() ? Selectors.all(operands, decodesLate) : Selectors.any(operands);
        }
        if (condition instanceof Call call && call.kernels().get() instanceof SelectingKernel kernel) {
            Arguments arguments = new Arguments(evaluators(call.arguments()));
            return (batch, rows) -> {
                Vector[] values = arguments.evaluate(batch);
                return InliningBarrier.call(() -> kernel.select(values, batch.size(), rows));
            };
        }
        return Selectors.whereTrue(evaluator(condition));
    }

    List<Evaluator> evaluators(List<Expression> expressions) {
        return expressions.stream().map(this::evaluator).toList();
    }

    private boolean canUseDictionary(Expression expression) {
        return usesDictionaries && expression.columns().cardinality() == 1 && expression.isDeterministic();
    }

    private static final class Arguments {
        private final List<Evaluator> evaluators;
        private final Vector[] values;

        Arguments(List<Evaluator> evaluators) {
            this.evaluators = evaluators;
            this.values = new Vector[evaluators.size()];
        }

        Vector[] evaluate(Batch batch) {
            for (int i = 0; i < values.length; i++) {
                values[i] = evaluators.get(i).evaluate(batch);
            }
            return values;
        }
    }
}
