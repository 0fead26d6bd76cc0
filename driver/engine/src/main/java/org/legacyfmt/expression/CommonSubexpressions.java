package org.legacyfmt.expression;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/**
 * Common sub-expression elimination. A call that occurs twice is computed once, as a further column of the batch, if one
 * of its occurrences is computed for every row anyway. One that only a CASE, AND or OR reaches stays behind that guard.
 * For one thread.
 */
public final class CommonSubexpressions {
    /** A larger expression is left as it is, since hashing its sub-trees takes quadratic time. */
    private static final int MAX_CALLS = 300;

    private final Multiset<Expression> occurrences = HashMultiset.create();
    private final Map<Expression, ColumnRef> columns = new HashMap<>();
    private final List<Expression> shared = new ArrayList<>();
    private final boolean usesDictionaries;
    private final int width;
    private final List<Evaluator> sharedEvaluators;
    private final List<Evaluator> results;

    CommonSubexpressions(List<Expression> expressions, Evaluators evaluators) {
        this.usesDictionaries = evaluators.usesDictionaries();
        this.width = expressions.stream()
                .mapToInt(expression -> expression.columns().length())
                .max()
                .orElse(0);
        if (expressions.stream().mapToInt(CommonSubexpressions::size).sum() <= MAX_CALLS) {
            expressions.forEach(this::count);
            expressions.forEach(this::share);
        }
        this.sharedEvaluators = evaluators.evaluators(shared);
        this.results = evaluators.evaluators(
                shared.isEmpty()
                        ? expressions
                        : expressions.stream().map(this::rewrite).toList());
    }

    /** The evaluator of each expression, for a batch that {@link #extend} gave. */
    public List<Evaluator> results() {
        return results;
    }

    /** A view of a batch with the shared calls after its columns, each computed when it is first read. */
    public Batch extend(Batch batch) {
        return shared.isEmpty() ? batch : new Extended(batch, width, sharedEvaluators, new Vector[shared.size()]);
    }

    private static int size(Expression expression) {
        return expression.arguments().isEmpty()
                ? 0
                : 1
                        + expression.arguments().stream()
                                .mapToInt(CommonSubexpressions::size)
                                .sum();
    }

    /** What lies inside a repeated call is counted only once. */
    private void count(Expression expression) {
        if (!expression.arguments().isEmpty() && occurrences.add(expression, 1) == 0) {
            expression.arguments().forEach(this::count);
        }
    }

    /** Walks what is computed for every row. */
    private void share(Expression expression) {
        if (columns.containsKey(expression)) {
            return;
        }
        List<Expression> arguments = expression.arguments();
        (expression instanceof Call ? arguments : arguments.stream().limit(1).toList()).forEach(this::share);
        if (occurrences.count(expression) > 1 && expression.isDeterministic()) {
            shared.add(rewrite(expression));
            columns.put(expression, new ColumnRef(width + columns.size(), expression.type()));
        }
    }

    private Expression rewrite(Expression expression) {
        Expression column = columns.get(expression);
        if (column != null) {
            return column;
        }
        // An expression of one column must stay one, to be computed once for each entry of a dictionary.
        // A costly one keeps its own column, whose numbers may lie close together where those of a cast do not.
        Expression rewritten = expression.mapArguments(this::rewrite);
        boolean staysWhole = usesDictionaries
                && expression.columns().cardinality() == 1
                && (rewritten.columns().cardinality() > 1
                        || (RangeCoder.paysFor(expression) && !sharesCostlyCall(expression)));
        return staysWhole ? expression : rewritten;
    }

    private boolean sharesCostlyCall(Expression expression) {
        return columns.containsKey(expression)
                ? RangeCoder.paysFor(expression)
                : expression.arguments().stream().anyMatch(this::sharesCostlyCall);
    }

    private record Extended(
            Batch source,
            int width,
            List<Evaluator> extra,
            @Nullable Vector[] known) implements Batch {
        @Override
        public int size() {
            return source.size();
        }

        @Override
        public Vector column(int index) {
            if (index < width) {
                return source.column(index);
            }
            Vector column = known[index - width];
            if (column == null) {
                column = extra.get(index - width).evaluate(this);
                known[index - width] = column;
            }
            return column;
        }
    }
}
