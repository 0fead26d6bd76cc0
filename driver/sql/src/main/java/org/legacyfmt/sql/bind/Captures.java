package org.legacyfmt.sql.bind;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;

/** The arguments of the sub-queries that are being rewritten, outermost first. */
final class Captures {
    private final OpaqueOperators operators;
    private final List<List<SqlNode>> open = new ArrayList<>();

    /** A sub-query's result, and the values that it takes from the query around it. */
    record Closed<T>(T result, List<SqlNode> arguments) {}

    Captures(OpaqueOperators operators) {
        this.operators = operators;
    }

    int level() {
        return open.size();
    }

    <T> Closed<T> close(Supplier<T> subQuery) {
        open.add(new ArrayList<>());
        T result = subQuery.get();
        return new Closed<>(result, open.remove(open.size() - 1));
    }

    /** Hands a value of an enclosing query down to the innermost one. */
    SqlNode pass(SqlNode value, int fromLevel) {
        SqlNode passed = value;
        for (List<SqlNode> arguments : open.subList(fromLevel, open.size())) {
            SqlNode wanted = passed;
            int index = Iterables.indexOf(arguments, argument -> wanted.equalsDeep(argument, Litmus.IGNORE));
            if (index < 0) {
                index = arguments.size();
                arguments.add(passed);
            }
            passed = operators.call(new Meaning.Argument(index), value.getParserPosition(), List.of());
        }
        return passed;
    }

    /** Rewrites an aggregate. One whose columns are all an enclosing query's belongs to that query. */
    SqlNode aggregate(Supplier<SqlNode> rewriting) {
        List<Integer> sizesBefore = open.stream().map(List::size).toList();
        SqlNode call = rewriting.get();
        int level = level();
        while (level > 0 && !any(call, SqlIdentifier.class::isInstance) && any(call, Captures::isArgument)) {
            List<SqlNode> arguments = open.get(--level);
            call = outside(call, arguments);
            arguments.subList(sizesBefore.get(level), arguments.size()).clear();
        }
        return pass(call, level);
    }

    static boolean any(SqlNode node, Predicate<SqlNode> test) {
        return test.test(node)
                || (node instanceof SqlCall call
                        && call.getOperandList().stream().anyMatch(operand -> any(operand, test)));
    }

    private static boolean isArgument(SqlNode node) {
        return OpaqueOperators.meaningOf(node) instanceof Meaning.Argument;
    }

    private static SqlNode outside(SqlNode node, List<SqlNode> arguments) {
        if (OpaqueOperators.meaningOf(node) instanceof Meaning.Argument argument) {
            return arguments.get(argument.index());
        }
        SqlCall call = (SqlCall) node;
        return call.getOperator()
                .createCall(
                        call.getParserPosition(),
                        call.getOperandList().stream()
                                .map(operand -> outside(operand, arguments))
                                .toList());
    }
}
