package org.legacyfmt.sql.lower;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.legacyfmt.sql.bind.Meaning;
import org.legacyfmt.sql.bind.OpaqueOperators;

/** Searches in Calcite's expressions. */
final class Trees {
    private Trees() {}

    /** The outermost calls whose meaning passes the test, once each. */
    static List<RexCall> find(List<RexNode> nodes, Predicate<Meaning> test) {
        Set<RexCall> found = new LinkedHashSet<>();
        nodes.forEach(node -> collect(node, test, found));
        return List.copyOf(found);
    }

    static List<RexCall> subQueries(RexNode node) {
        return find(List.of(node), Meaning.SubQuery.class::isInstance);
    }

    static List<RexNode> conjuncts(RexNode condition) {
        boolean hasParts =
                isCallOf(condition, "and") || OpaqueOperators.meaningOf(condition) == Meaning.Marker.CONDITION;
        return hasParts
                ? ((RexCall) condition)
                        .getOperands().stream()
                                .flatMap(part -> conjuncts(part).stream())
                                .toList()
                : List.of(condition);
    }

    static boolean isCallOf(RexNode node, String name) {
        return OpaqueOperators.meaningOf(node) instanceof Meaning.Function function
                && function.name().equals(name);
    }

    private static void collect(RexNode node, Predicate<Meaning> test, Set<RexCall> found) {
        if (node instanceof RexCall call) {
            Meaning meaning = OpaqueOperators.meaningOf(call);
            if (meaning != null && test.test(meaning)) {
                found.add(call);
            } else {
                call.getOperands().forEach(operand -> collect(operand, test, found));
            }
        }
    }
}
