package org.legacyfmt.sql.bind;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Lambda;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.aggregate.Windows;
import org.legacyfmt.sql.decorrelate.SubqueryPlanner;
import org.legacyfmt.sql.lower.PlanBuilder;

/**
 * Turns bound expressions into the engine's, over a plan in the making. Sub-queries, windows, UNNEST and volatile calls
 * add columns to that plan, once each, so an alias of one has the same value wherever it is used.
 */
final class ExpressionPlanner {
    private final Binder binder;
    private final PlanBuilder rows;
    private final int level;
    private final Correlation outer;
    private final Function<BoundExpression, Expression> columns;
    private final Map<BoundExpression, Expression> known = new HashMap<>();
    private final Map<Operation, Expression> lambdaVariables = new HashMap<>();
    private boolean knowsConstants;

    /** Set where a volatile call cannot be a column: in a lambda, and in the condition of an outer join. */
    private boolean drawsInline;

    ExpressionPlanner(Binder binder, NameScope scope) {
        this(binder, scope, new PlanBuilder(scope.from().plan()));
    }

    ExpressionPlanner(Binder binder, NameScope scope, PlanBuilder rows) {
        this(
                binder,
                rows,
                scope.level(),
                scope.correlation(),
                column -> rows.column(((Operation.InputColumn) column.operation()).index()));
    }

    /** With what the columns of this level stand for. Those of lower levels become arguments of {@code outer}. */
    ExpressionPlanner(
            Binder binder,
            PlanBuilder rows,
            int level,
            Correlation outer,
            Function<BoundExpression, Expression> columns) {
        this.binder = binder;
        this.rows = rows;
        this.level = level;
        this.outer = outer;
        this.columns = columns;
    }

    /** The planner for the clauses after GROUP BY, which see only what is defined for them. */
    ExpressionPlanner afterGrouping(Plan groups) {
        return new ExpressionPlanner(binder, new PlanBuilder(groups), level, outer, column -> {
            String text = binder.statement().text(column.position());
            throw binder.error(
                    SqlState.INVALID_QUERY, text + " must be in GROUP BY or inside an aggregate", column.position());
        });
    }

    PlanBuilder rows() {
        return rows;
    }

    int level() {
        return level;
    }

    void define(BoundExpression expression, Expression value) {
        known.put(expression, value);
        knowsConstants |= expression.closed() != null && !expression.isLiteral();
    }

    /** Keeps the rows that pass. The conjuncts stay in their order, as each may protect the next from failing. */
    void filter(List<BoundExpression> conditions) {
        List<Expression> plain = new ArrayList<>();
        for (BoundExpression part :
                BoundExpression.find(conditions, each -> !each.isCallOf("and") || known.containsKey(each))) {
            if (part.contains(Operation.Subquery.class)) {
                rows.filter(Logic.and(plain));
                plain.clear();
            }
            BoundExpression test = part.isCallOf("not") && !known.containsKey(part)
                    ? part.operands().get(0)
                    : part;
            // A volatile sub-query keeps its value, which an alias may show.
            if (test.operation() instanceof Operation.Subquery query
                    && query.position() == null
                    && !known.containsKey(test)) {
                SubqueryPlanner subquery = subquery(query, test);
                binder.at(test.position(), () -> subquery.filter(part.isCallOf("not")));
            } else {
                plain.add(condition(part));
            }
        }
        rows.filter(Logic.and(plain));
    }

    /** A condition that adds no columns. Its sub-queries must be defined. */
    Expression inlineCondition(List<BoundExpression> conditions) {
        drawsInline = true;
        return Logic.and(conditions.stream().map(this::condition).toList());
    }

    /** Computes the window functions in these expressions, and then the calls that give rows. */
    void addWindowsAndSets(List<BoundExpression> expressions) {
        List<BoundExpression> calls = unknown(expressions, Operation.Window.class);
        addSets(calls);
        List<Windows.Use> uses = calls.stream()
                .map(call -> new Windows.Use(((Operation.Window) call.operation()).form(), plan(call.operands())))
                .toList();
        Streams.forEachPair(calls.stream(), Windows.add(rows, uses).stream(), this::define);
        addSets(expressions);
    }

    /** Several calls that give rows go side by side; one inside another goes first. */
    void addSets(List<BoundExpression> expressions) {
        List<BoundExpression> calls = unknown(expressions, Operation.Unnest.class);
        if (!calls.isEmpty()) {
            List<BoundExpression> arrays =
                    calls.stream().map(call -> call.operands().get(0)).toList();
            addSets(arrays);
            Streams.forEachPair(calls.stream(), rows.unnest(plan(arrays)).stream(), this::define);
        }
    }

    /** For a whole item or key. Only here does a literal mean the grouping key that equals it. */
    Expression planWhole(BoundExpression expression) {
        Expression value = known.get(expression);
        return value != null ? value : plan(expression);
    }

    List<Expression> plan(List<BoundExpression> expressions) {
        List<Expression> values = new ArrayList<>();
        for (BoundExpression expression : expressions) {
            values.add(plan(expression));
        }
        return values;
    }

    Expression plan(BoundExpression expression) {
        Expression closed = expression.closed();
        if (closed != null && (!knowsConstants || expression.isLiteral())) {
            return closed;
        }
        Expression value = known.get(expression);
        if (value == null) {
            value = closed != null && expression.operands().isEmpty() ? closed : compute(expression);
            binder.limits().check(value);
        }
        return value;
    }

    private Expression compute(BoundExpression expression) {
        Operation operation = expression.operation();
        boolean readsRows = operation instanceof Operation.InputColumn || operation instanceof Operation.Aggregate;
        if (readsRows && expression.level() < level) {
            return outer.refer(expression);
        }
        if (operation instanceof Operation.InputColumn) {
            return columns.apply(expression);
        }
        if (operation instanceof Operation.Scalar scalar) {
            List<Expression> operands = plan(expression.operands());
            Expression value = binder.at(expression.position(), () -> scalar.apply(operands, binder.start()));
            return operation instanceof Operation.Volatile && !drawsInline
                    ? remember(expression, rows.column(rows.place(value)))
                    : value;
        }
        if (operation instanceof Operation.Subquery query) {
            return remember(expression, binder.at(expression.position(), subquery(query, expression)::value));
        }
        if (operation instanceof Operation.HigherOrder function) {
            return higherOrder(function, expression);
        }
        Expression variable = lambdaVariables.get(operation);
        if (variable == null) {
            throw binder.error(SqlState.INVALID_QUERY, misplacement(operation), expression.position());
        }
        return variable;
    }

    private static String misplacement(Operation operation) {
        if (operation instanceof Operation.Aggregate) {
            return "An aggregate cannot stand in FROM, WHERE, GROUP BY or another aggregate";
        }
        if (operation instanceof Operation.Window) {
            return "A window function can stand only in the select list, QUALIFY and ORDER BY";
        }
        return operation instanceof Operation.Unnest
                ? "UNNEST and other functions that give rows can stand only in the select list and in FROM"
                : "A lambda's parameter cannot be used in an aggregate, a window function or a sub-query";
    }

    private Expression higherOrder(Operation.HigherOrder function, BoundExpression call) {
        Lambda lambda = Lambda.over(plan(call.operands().get(0)));
        Map<Operation, Expression> shadowed = Map.copyOf(lambdaVariables);
        boolean drewInline = drawsInline;
        BoundExpression.find(call.operands(), Operation.Subquery.class).forEach(this::plan);
        lambdaVariables.put(new Operation.LambdaVariable(function.depth(), false), lambda.element());
        lambdaVariables.put(new Operation.LambdaVariable(function.depth(), true), lambda.index());
        drawsInline = true;
        Expression body = plan(call.operands().get(1));
        drawsInline = drewInline;
        lambdaVariables.clear();
        lambdaVariables.putAll(shadowed);
        Expression value = Functions.applyLambda(function.name(), lambda, body);
        return value.isDeterministic() || drawsInline ? value : remember(call, rows.column(rows.place(value)));
    }

    private SubqueryPlanner subquery(Operation.Subquery query, BoundExpression call) {
        return new SubqueryPlanner(
                query.kind(), query.comparison(), query.plan(), plan(call.operands()), query.comparedValues(), rows);
    }

    private Expression condition(BoundExpression test) {
        Expression value = plan(test);
        return binder.at(test.position(), () -> Conditions.of(value));
    }

    private List<BoundExpression> unknown(List<BoundExpression> expressions, Class<? extends Operation> kind) {
        return BoundExpression.find(expressions, part -> kind.isInstance(part.operation()) || known.containsKey(part))
                .stream()
                .filter(part -> !known.containsKey(part))
                .toList();
    }

    private Expression remember(BoundExpression expression, Expression value) {
        define(expression, value);
        return value;
    }
}
