package org.legacyfmt.sql.optimise;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlanVisitor;

/** Finds the conditions that a plan's rows are known to pass, and their transitive closure over equalities. None can fail. */
final class PredicateInference {
    private PredicateInference() {}

    /** Conditions that every row of the plan passes. */
    static List<Expression> of(Plan plan) {
        return plan.accept(new OfPlan());
    }

    static List<Expression> harmless(List<Expression> conditions) {
        return Conjuncts.normalise(conditions).stream()
                .filter(Traits::isHarmless)
                .toList();
    }

    /** What else holds, by putting equals for equals: {@code b < 5} from {@code a = b} and {@code a < 5}. */
    static List<Expression> consequences(List<Expression> facts) {
        List<List<Expression>> classes = equalClasses(
                facts.stream().filter(PredicateInference::relatesColumns).toList());
        Set<Expression> found = new LinkedHashSet<>();
        for (Expression fact : facts) {
            if (!relatesColumns(fact)) {
                BitSet columns = fact.columns();
                for (List<Expression> equals : classes) {
                    equals.stream()
                            .filter(subject -> subject.columns().equals(columns))
                            .forEach(subject -> copy(fact, subject, equals, found));
                }
            }
        }
        facts.forEach(found::remove);
        return List.copyOf(found);
    }

    /** Groups the sides of equalities into the sets that are all equal. */
    static List<List<Expression>> equalClasses(List<Expression> equalities) {
        List<List<Expression>> classes = new ArrayList<>();
        Map<Expression, Integer> classOf = new HashMap<>();
        for (Expression equality : equalities) {
            for (Expression side : equality.arguments()) {
                if (classOf.putIfAbsent(side, classes.size()) == null) {
                    classes.add(new ArrayList<>(List.of(side)));
                }
            }
            int kept = requireNonNull(classOf.get(equality.arguments().get(0)));
            int merged = requireNonNull(classOf.get(equality.arguments().get(1)));
            if (kept != merged) {
                classes.get(merged).forEach(member -> classOf.put(member, kept));
                classes.get(kept).addAll(classes.set(merged, List.of()));
            }
        }
        return classes.stream().filter(members -> !members.isEmpty()).toList();
    }

    private static boolean relatesColumns(Expression fact) {
        return Expressions.isEquality(fact)
                && fact.arguments().stream().noneMatch(side -> side.columns().isEmpty());
    }

    private static void copy(Expression fact, Expression subject, List<Expression> equals, Set<Expression> copies) {
        boolean onlyCompares = Expressions.onlyCompares(fact, subject);
        for (Expression other : equals) {
            boolean isSameValue =
                    other.type().equals(subject.type()) && !other.type().kind().isFloating();
            if (onlyCompares || isSameValue) {
                Expressions.restate(fact, Map.of(subject, other)).ifPresent(copies::add);
            }
        }
    }

    private static List<Expression> ofJoin(Plan.Join join) {
        List<Expression> facts = new ArrayList<>();
        if (!Nodes.preservesRight(join.type())) {
            facts.addAll(of(join.left()));
        }
        if (join.type() == JoinType.INNER || join.type() == JoinType.RIGHT) {
            facts.addAll(Expressions.shift(of(join.right()), Nodes.width(join.left())));
        }
        if (join.type() == JoinType.INNER) {
            facts.addAll(harmless(Nodes.conditions(join)));
        }
        return facts;
    }

    private static List<Expression> through(List<Expression> facts, List<Expression> outputs) {
        if (facts.isEmpty()) {
            return facts;
        }
        Map<Expression, Expression> names = new HashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            if (!outputs.get(i).columns().isEmpty()) {
                names.putIfAbsent(
                        outputs.get(i), new ColumnRef(i, outputs.get(i).type()));
            }
        }
        return facts.stream()
                .flatMap(fact -> Expressions.restate(fact, names).stream())
                .toList();
    }

    private static final class OfPlan implements PlanVisitor<List<Expression>> {
        @Override
        public List<Expression> visitScan(Plan.Scan scan) {
            return List.of();
        }

        @Override
        public List<Expression> visitValues(Plan.Values values) {
            return List.of();
        }

        @Override
        public List<Expression> visitFilter(Plan.Filter filter) {
            return concat(of(filter.input()), harmless(List.of(filter.condition())));
        }

        @Override
        public List<Expression> visitProject(Plan.Project project) {
            return through(of(project.input()), project.expressions());
        }

        @Override
        public List<Expression> visitAggregate(Plan.Aggregate aggregate) {
            return aggregate.keys().isEmpty()
                    ? List.of()
                    : through(of(aggregate.input()), Nodes.pick(aggregate.input(), aggregate.keys()));
        }

        @Override
        public List<Expression> visitGroupingSets(Plan.GroupingSets sets) {
            return List.of();
        }

        @Override
        public List<Expression> visitJoin(Plan.Join join) {
            return ofJoin(join);
        }

        @Override
        public List<Expression> visitAsofJoin(Plan.AsofJoin join) {
            return of(join.left());
        }

        @Override
        public List<Expression> visitCorrelate(Plan.Correlate correlate) {
            return of(correlate.input());
        }

        @Override
        public List<Expression> visitSort(Plan.Sort sort) {
            return of(sort.input());
        }

        @Override
        public List<Expression> visitLimit(Plan.Limit limit) {
            return of(limit.input());
        }

        @Override
        public List<Expression> visitWindow(Plan.Window window) {
            return of(window.input());
        }

        @Override
        public List<Expression> visitUnion(Plan.Union union) {
            return List.of();
        }

        @Override
        public List<Expression> visitUnnest(Plan.Unnest unnest) {
            return of(unnest.input());
        }

        @Override
        public List<Expression> visitRecursion(Plan.Recursion recursion) {
            return List.of();
        }

        @Override
        public List<Expression> visitWorkTable(Plan.WorkTable table) {
            return List.of();
        }

        @Override
        public List<Expression> visitWith(Plan.With with) {
            return of(with.body());
        }

        @Override
        public List<Expression> visitCteScan(Plan.CteScan scan) {
            return List.of();
        }
    }
}
