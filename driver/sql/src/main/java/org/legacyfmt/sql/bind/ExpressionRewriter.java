package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlBinaryStringLiteral;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.sql.bind.Meaning.Quantifier;

/** Rewrites an expression so that it holds only columns and opaque operators. */
final class ExpressionRewriter {
    private static final String POSTFIX = "$postfix";
    private static final ImmutableSet<String> BARE_FUNCTIONS = ImmutableSet.of(
            "current_catalog",
            "current_schema",
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp",
            "current_user",
            "session_user",
            "system_user",
            "user");
    private static final ImmutableMap<String, String> OPERATOR_NAMES =
            ImmutableMap.of("is unknown", "is null", "is not unknown", "is not null", "<=>", "is not distinct from");

    private final Binder binder;
    private final NameScope scope;
    private final ColumnFinder columns;
    private final SelectList selected;
    private final SqlNodeList windows;
    private final Predicate<SqlNode> isVisible;

    /** With a test of whether a column can be used here: after grouping, one that cannot gives way to an alias. */
    ExpressionRewriter(
            Binder binder, NameScope scope, SelectList selected, SqlNodeList windows, Predicate<SqlNode> isVisible) {
        this.binder = binder;
        this.scope = scope;
        this.columns = new ColumnFinder(binder, scope);
        this.selected = selected;
        this.windows = windows;
        this.isVisible = isVisible;
    }

    /** For a place that sees no select list. */
    static ExpressionRewriter of(Binder binder, NameScope scope) {
        return new ExpressionRewriter(
                binder,
                scope,
                new SelectList(binder, new ColumnFinder(binder, scope)),
                SqlNodeList.EMPTY,
                column -> true);
    }

    ExpressionRewriter seeingOnly(Predicate<SqlNode> visibleColumns) {
        return new ExpressionRewriter(binder, scope, selected, windows, visibleColumns);
    }

    /** Whether a rewritten expression holds an aggregate or a window function. */
    static boolean spansRows(SqlNode value) {
        return hasAggregate(value) || AggregateRewriter.hasWindow(value);
    }

    private static boolean hasAggregate(SqlNode value) {
        return Captures.any(value, node -> OpaqueOperators.meaningOf(node) instanceof Meaning.Aggregate);
    }

    static String nameOf(SqlCall call) {
        return Ascii.toLowerCase(call.getOperator().getName());
    }

    List<SqlNode> rewriteAll(List<SqlNode> nodes) {
        return nodes.stream().map(this::rewrite).toList();
    }

    /** Rewrites what may repeat a whole item of the select list. */
    SqlNode rewriteKey(SqlNode node) {
        return selected.whole(rewrite(node));
    }

    SqlNode rewrite(SqlNode node) {
        SqlParserPos position = node.getParserPosition();
        if (node instanceof SqlIdentifier column) {
            return name(column);
        }
        if (node instanceof SqlLiteral literal) {
            return binder.constant(valueOf(literal));
        }
        if (node instanceof SqlDynamicParam parameter) {
            return binder.call(new Meaning.Parameter(binder.statement().typedIndex(parameter)), position, List.of());
        }
        if (node.isA(SqlKind.QUERY)) {
            return subQueries().of(Quantifier.SCALAR, node);
        }
        if (!(node instanceof SqlCall call)) {
            throw binder.error(SqlState.SYNTAX_ERROR, "Expected a value", node);
        }
        return AggregateRewriter.handles(call, binder.vocabulary())
                ? new AggregateRewriter(binder, this, windows).rewrite(call)
                : call(call);
    }

    /** A call of a function that a user names, on operands that are already rewritten. */
    SqlNode function(String name, SqlNode place, List<SqlNode> operands) {
        if (!binder.vocabulary().isScalar(name)) {
            throw new QueryException(
                    SqlState.UNKNOWN_FUNCTION,
                    "Function \"" + name + "\" not found" + binder.place(place)
                            + Spelling.suggestion(name, binder.vocabulary().allNames()));
        }
        SqlParserPos position = place.getParserPosition();
        return binder.call(
                operands.isEmpty() && Functions.isRandom(name)
                        ? new Meaning.Draw(name, position)
                        : new Meaning.Function(name),
                position,
                operands);
    }

    /** A name means a column before an alias, so that whatever PostgreSQL accepts means the same here. */
    private SqlNode name(SqlIdentifier name) {
        if (name.isStar()) {
            throw binder.error(SqlState.SYNTAX_ERROR, "* is not a value", name);
        }
        Optional<SqlNode> column = columns.find(name).map(field -> field.value().apply(name.getParserPosition()));
        if (column.isPresent()) {
            boolean isUsable = !(column.get() instanceof SqlIdentifier) || isVisible.test(column.get());
            return isUsable
                    ? column.get()
                    : selected.labelled(name)
                            .filter(ExpressionRewriter::hasAggregate)
                            .orElse(column.get());
        }
        String word = Ascii.toLowerCase(name.toString());
        return selected.labelled(name)
                .or(() ->
                        BARE_FUNCTIONS.contains(word) ? Optional.of(function(word, name, List.of())) : Optional.empty())
                .orElseThrow(() -> columns.notFound(name, selected.labels()));
    }

    private SqlNode call(SqlCall call) {
        String name = nameOf(call);
        SqlParserPos position = call.getParserPosition();
        List<SqlNode> operands = call.getOperandList();
        return switch (call.getKind()) {
            case AND, OR -> binder.call(name, position, rewriteAll(chain(call)));
            case CASE -> choice((SqlCase) call);
            case IN -> in(call);
            case NOT_IN -> not(in(call));
            case SOME, ALL -> subQueries().quantified(call);
            case EXISTS -> subQueries().of(Quantifier.EXISTS, call.operand(0));
            case BETWEEN -> between(call);
            case LIKE, SIMILAR ->
                negatedIf(
                        name.startsWith("not "),
                        function(name.replace("not ", "").replace(' ', '_'), call, rewriteAll(operands)));
            case POSIX_REGEX_CASE_SENSITIVE, POSIX_REGEX_CASE_INSENSITIVE -> regex(call);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(call);
            case ITEM -> subscript(call);
            case PLUS, MINUS, BITXOR -> new Terms(binder, this).rewrite(call);
            case ROW -> function("row", call, rewriteAll(operands));
            case OTHER_FUNCTION -> named(name, call);
            case LITERAL_CHAIN ->
                throw binder.error(SqlState.SYNTAX_ERROR, "A comma or || is missing between strings", call);
            default -> binder.call(OPERATOR_NAMES.getOrDefault(name, name), position, rewriteAll(operands));
        };
    }

    private SqlNode named(String name, SqlCall call) {
        if (name.equals("$array_of")) {
            return subQueries().of(Quantifier.ARRAY, call.operand(0));
        }
        List<SqlNode> operands = rewriteAll(call.getOperandList());
        if (call.getFunctionQuantifier() != null) {
            throw binder.error(SqlState.INVALID_QUERY, name + " is not an aggregate, so it takes no DISTINCT", call);
        }
        return switch (name) {
            case "$cast", "$try_cast", "$interval" -> binder.call(name, call.getParserPosition(), operands);

            case "unnest" -> binder.call(Meaning.Marker.UNNEST, call.getParserPosition(), operands);
            default -> function(name, call, operands);
        };
    }

    /** The operands of {@code a OR b OR c}, found without recursion, as tools send thousands. */
    private static List<SqlNode> chain(SqlCall call) {
        Deque<SqlNode> operands = new ArrayDeque<>();
        SqlNode left = call;
        while (left.getKind() == call.getKind()) {
            operands.push(((SqlCall) left).operand(1));
            left = ((SqlCall) left).operand(0);
        }
        operands.push(left);
        return List.copyOf(operands);
    }

    private SqlNode choice(SqlCase choice) {
        List<SqlNode> parts = new ArrayList<>();
        for (int i = 0; i < choice.getWhenOperands().size(); i++) {
            parts.add(rewrite(choice.getWhenOperands().get(i)));
            parts.add(rewrite(choice.getThenOperands().get(i)));
        }
        parts.add(rewrite(requireNonNull(choice.getElseOperand())));
        return binder.call("case", choice.getParserPosition(), parts);
    }

    private SqlNode in(SqlCall call) {
        SqlNode candidates = call.operand(1);
        if (candidates instanceof SqlNodeList list) {
            List<SqlNode> operands = new ArrayList<>(rewriteAll(list));
            operands.add(0, rewrite(call.<SqlNode>operand(0)));
            return binder.call("in", call.getParserPosition(), operands);
        }
        return subQueries().in(call.operand(0), candidates);
    }

    /** The parser ranks IS DISTINCT FROM with the comparisons, but in {@code a IS DISTINCT FROM b > 0} they go first. */
    private SqlNode comparison(SqlCall call) {
        SqlParserPos position = call.getParserPosition();
        if (call.operand(0) instanceof SqlCall test
                && nameOf(test).endsWith("distinct from")
                && !Terms.isBracketed(test)) {
            SqlNode subject = rewrite(test.<SqlNode>operand(0));
            SqlNode compared =
                    binder.call(nameOf(call), position, rewriteAll(List.of(test.operand(1), call.operand(1))));
            return binder.call(nameOf(test), position, List.of(subject, compared));
        }
        return binder.call(nameOf(call), position, rewriteAll(call.getOperandList()));
    }

    private SqlNode between(SqlCall call) {
        SqlBetweenOperator between = (SqlBetweenOperator) call.getOperator();
        String name = between.flag == SqlBetweenOperator.Flag.SYMMETRIC ? "between symmetric" : "between";
        return negatedIf(
                between.isNegated(), binder.call(name, call.getParserPosition(), rewriteAll(call.getOperandList())));
    }

    private SqlNode regex(SqlCall call) {
        List<SqlNode> operands =
                new ArrayList<>(rewriteAll(call.getOperandList().subList(0, 2)));
        if (call.getKind() == SqlKind.POSIX_REGEX_CASE_INSENSITIVE) {
            operands.add(binder.constant(Constant.of("i")));
        }
        return negatedIf(nameOf(call).startsWith("negated"), function("regexp_like", call, operands));
    }

    /** A subscript, or a postfix operator that was respelled as one. */
    private SqlNode subscript(SqlCall call) {
        SqlNode base = rewrite(call.<SqlNode>operand(0));
        SqlNode index = call.operand(1);
        if (index instanceof SqlCall postfix && nameOf(postfix).startsWith(POSTFIX)) {
            String name = nameOf(postfix).substring(POSTFIX.length());
            List<SqlNode> operands = new ArrayList<>(rewriteAll(postfix.getOperandList()));
            operands.add(name.equals("timezone") ? 1 : 0, base);
            return binder.call(name, call.getParserPosition(), operands);
        }
        return binder.call("[]", call.getParserPosition(), List.of(base, rewrite(index)));
    }

    private static Constant valueOf(SqlLiteral literal) {
        if (literal instanceof SqlNumericLiteral number) {
            BigDecimal value = number.getValueAs(BigDecimal.class);
            return number.isExact()
                    ? TextValues.exactNumber(value)
                    : TextValues.parseLike(value.toString(), DataType.DOUBLE);
        }
        if (literal instanceof SqlCharStringLiteral text) {
            return Constant.of(text.getValueAs(String.class));
        }
        if (literal instanceof SqlBinaryStringLiteral bytes) {
            return Constant.ofValue(bytes.getValueAs(byte[].class));
        }
        return literal.getValue() instanceof Boolean truth ? Constant.ofValue(truth) : Constant.NULL;
    }

    private SubQueryRewriter subQueries() {
        return new SubQueryRewriter(binder, scope, this);
    }

    private SqlNode negatedIf(boolean isNegated, SqlNode test) {
        return isNegated ? not(test) : test;
    }

    private SqlNode not(SqlNode test) {
        return binder.call("not", test.getParserPosition(), List.of(test));
    }
}
