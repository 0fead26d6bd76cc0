package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/** Greedy operator ordering: always makes the join with the smallest estimated result next, and cross products last. */
final class GreedyJoins {
    /** Expressions that must all be equal, each over one input. */
    private record KeyClass(List<Expression> members, double domain) {}

    /** A condition that is tested as soon as its columns are together. */
    private record Test(Expression condition, BitSet columns) {}

    /**
     * Some inputs, joined.
     *
     * @param layout the graph's number for each column of the plan
     * @param tableRows for each key class that it has a member of, the rows of the largest table with one
     */
    private record Tree(Plan plan, List<Integer> layout, BitSet columns, double rows, Map<Integer, Double> tableRows) {}

    private record Candidate(int first, int second, boolean isRelated, double rows) {}

    private static final Comparator<Candidate> BEST_FIRST =
            Comparator.comparing((Candidate each) -> !each.isRelated()).thenComparingDouble(Candidate::rows);

    private final JoinGraph graph;
    private final Estimator estimator;
    private final List<KeyClass> classes = new ArrayList<>();
    private final List<Test> tests = new ArrayList<>();
    private final List<Expression> lastTests = new ArrayList<>();
    private final List<JoinGraph.Restriction> restrictions;
    private final List<Tree> trees = new ArrayList<>();

    GreedyJoins(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        this.estimator = estimator;
        this.restrictions = new ArrayList<>(graph.restrictions());
        List<Expression> equalities = new ArrayList<>();
        graph.conjuncts().forEach(conjunct -> classify(conjunct, equalities));
        for (List<Expression> members : PredicateInference.equalClasses(equalities)) {
            classes.add(new KeyClass(
                    members, members.stream().mapToDouble(this::domain).min().orElseThrow()));
        }
    }

    Plan plan(Cancellation cancellation) {
        graph.inputs().forEach(input -> trees.add(restrict(leaf(input), false)));
        while (trees.size() > 1) {
            cancellation.check();
            Candidate best = bestCandidate();
            Tree right = trees.remove(best.second());
            Tree left = trees.get(best.first());
            // A restriction waits for the joins that shrink its input, but goes before one that does not.
            Tree joined = join(restrict(left, best.rows() > left.rows()), restrict(right, best.rows() > right.rows()));
            trees.set(best.first(), restrict(joined, false));
        }
        Tree all = restrict(trees.get(0), true);
        Plan tested = Nodes.filter(all.plan(), localise(lastTests, all.layout()));
        return Nodes.project(tested, localise(graph.outputs(), all.layout()));
    }

    private void classify(Expression conjunct, List<Expression> equalities) {
        List<Expression> sides = conjunct.arguments();
        boolean isKey = Expressions.isEquality(conjunct)
                && sides.stream().noneMatch(side -> side.columns().isEmpty())
                && inputsOf(conjunct).size()
                        == inputsOf(sides.get(0)).size()
                                + inputsOf(sides.get(1)).size();
        if (conjunct.isCallOf(Comparison.EQUAL.symbol())
                && isKey
                && inputsOf(conjunct).size() == 2
                && Traits.isHarmless(conjunct)) {
            equalities.add(conjunct);
        } else if (isKey || Traits.isHarmless(conjunct)) {
            tests.add(new Test(conjunct, conjunct.columns()));
        } else {
            lastTests.add(conjunct);
            if (inputsOf(conjunct).size() > 1) {
                tests.add(new Test(Precheck.of(conjunct), conjunct.columns()));
            }
        }
    }

    private List<JoinGraph.Input> inputsOf(Expression expression) {
        BitSet columns = expression.columns();
        return graph.inputs().stream()
                .filter(input -> input.columns().intersects(columns))
                .toList();
    }

    private double domain(Expression expression) {
        return inputsOf(expression).stream()
                .mapToDouble(input -> expression.columns().get(input.first(), input.first() + input.width()).stream()
                        .mapToDouble(estimator.of(input.plan()).domains()::get)
                        .max()
                        .orElse(1))
                .max()
                .orElse(1);
    }

    private Tree leaf(JoinGraph.Input input) {
        BitSet columns = input.columns();
        List<Expression> conditions = takeTests(columns);
        Map<Integer, Double> tableRows = new TreeMap<>();
        for (int i = 0; i < classes.size(); i++) {
            List<Expression> members = membersIn(i, columns);
            for (Expression member : members) {
                tableRows.merge(i, domain(member), Math::max);
                if (!member.equals(members.get(0))) {
                    conditions.add(Comparisons.compare(Comparison.EQUAL, members.get(0), member));
                }
            }
        }
        Plan plan = Nodes.filter(input.plan(), Expressions.shift(conditions, -input.first()));
        return new Tree(plan, columns.stream().boxed().toList(), columns, estimator.rows(plan), tableRows);
    }

    private Candidate bestCandidate() {
        Candidate best = IntStream.range(0, trees.size())
                .boxed()
                .flatMap(first -> IntStream.range(first + 1, trees.size()).mapToObj(second -> candidate(first, second)))
                .min(BEST_FIRST)
                .orElseThrow();
        // Where only cross products are left, a left-deep tree streams them all, and holds none.
        return !best.isRelated() && tests.isEmpty() && restrictions.isEmpty() ? withLargestTree() : best;
    }

    private Candidate withLargestTree() {
        int largest = trees.indexOf(Collections.max(trees, Comparator.comparingDouble(Tree::rows)));
        return candidate(0, Math.max(1, largest));
    }

    private Candidate candidate(int first, int second) {
        Tree left = trees.get(first);
        Tree right = trees.get(second);
        double share = shareOfPairs(left, right);
        boolean isRelated = share < 1 || !sharedClasses(left, right).isEmpty();
        return new Candidate(first, second, isRelated, Math.max(1, left.rows() * right.rows() * share));
    }

    private double shareOfPairs(Tree left, Tree right) {
        List<Integer> shared = sharedClasses(left, right);
        double share = shared.isEmpty()
                ? 1
                : Estimator.keySelectivity(
                        shared.stream().map(i -> classes.get(i).domain()).toList(),
                        Math.min(largestTable(left, shared), largestTable(right, shared)));
        for (Test test : tests) {
            if (test.columns().intersects(left.columns())
                    && test.columns().intersects(right.columns())
                    && Expressions.contains(union(left, right), test.columns())) {
                share *= selectivity(test.condition());
            }
        }
        return share;
    }

    private double selectivity(Expression condition) {
        List<Expression> sides = condition.arguments();
        return Expressions.isEquality(condition) && !(sides.get(1) instanceof Constant)
                ? 1 / Math.max(2, Math.min(domain(sides.get(0)), domain(sides.get(1))))
                : Selectivity.of(condition);
    }

    private Tree join(Tree left, Tree right) {
        double rows = Math.max(1, left.rows() * right.rows() * shareOfPairs(left, right));
        List<Expression> conditions = new ArrayList<>();
        for (int shared : sharedClasses(left, right)) {
            conditions.add(Comparisons.compare(
                    Comparison.EQUAL,
                    membersIn(shared, left.columns()).get(0),
                    membersIn(shared, right.columns()).get(0)));
        }
        BitSet columns = union(left, right);
        conditions.addAll(takeTests(columns));
        if (trees.size() == 1 && restrictions.isEmpty()) {
            conditions.addAll(lastTests);
            lastTests.clear();
        }
        List<Integer> layout = concat(left.layout(), right.layout());
        Plan plan = Nodes.join(
                JoinType.INNER,
                left.plan(),
                right.plan(),
                localise(Precheck.dropRedundant(conditions), layout),
                JoinOrder.buildsLeft(JoinType.INNER, left.plan(), left.rows(), right.plan(), right.rows()));
        Map<Integer, Double> tableRows = new TreeMap<>(left.tableRows());
        right.tableRows().forEach((key, count) -> tableRows.merge(key, count, Math::max));
        return new Tree(plan, layout, columns, rows, tableRows);
    }

    /** Applies the restrictions whose columns the tree has: all, or only those that have much less to hold than it. */
    private Tree restrict(Tree start, boolean all) {
        Tree tree = start;
        for (Iterator<JoinGraph.Restriction> waiting = restrictions.iterator(); waiting.hasNext(); ) {
            JoinGraph.Restriction next = waiting.next();
            double rightRows = estimator.rows(next.right().plan());
            if (Expressions.contains(tree.columns(), next.leftColumns()) && (all || rightRows < tree.rows() / 2)) {
                waiting.remove();
                List<Integer> layout = concat(
                        tree.layout(), next.right().columns().stream().boxed().toList());
                Plan plan = Nodes.join(
                        next.type(),
                        tree.plan(),
                        next.right().plan(),
                        localise(next.conditions(), layout),
                        JoinOrder.buildsLeft(
                                next.type(),
                                tree.plan(),
                                tree.rows(),
                                next.right().plan(),
                                rightRows));
                double rows = tree.rows() * estimator.rows(plan) / estimator.rows(tree.plan());
                tree = new Tree(plan, tree.layout(), tree.columns(), rows, tree.tableRows());
            }
        }
        return tree;
    }

    private List<Expression> takeTests(BitSet columns) {
        Predicate<Test> isReady = test -> Expressions.contains(columns, test.columns());
        List<Expression> ready = new ArrayList<>(
                tests.stream().filter(isReady).map(Test::condition).toList());
        tests.removeIf(isReady);
        return ready;
    }

    private List<Expression> membersIn(int keyClass, BitSet columns) {
        return classes.get(keyClass).members().stream()
                .filter(member -> Expressions.readsOnly(member, columns))
                .toList();
    }

    private static List<Integer> sharedClasses(Tree left, Tree right) {
        return left.tableRows().keySet().stream()
                .filter(right.tableRows()::containsKey)
                .toList();
    }

    private static double largestTable(Tree tree, List<Integer> keyClasses) {
        return keyClasses.stream()
                .mapToDouble(key -> tree.tableRows().getOrDefault(key, 1.0))
                .max()
                .orElseThrow();
    }

    private static BitSet union(Tree left, Tree right) {
        BitSet columns = (BitSet) left.columns().clone();
        columns.or(right.columns());
        return columns;
    }

    private static List<Expression> localise(List<Expression> expressions, List<Integer> layout) {
        return expressions.stream()
                .map(each -> each.moveColumns(layout::indexOf))
                .toList();
    }
}
