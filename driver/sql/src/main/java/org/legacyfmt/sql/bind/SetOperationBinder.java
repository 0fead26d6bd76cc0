package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.last;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.Names;
import org.legacyfmt.sql.aggregate.Groupings;
import org.legacyfmt.sql.syntax.StandIn;

/** Binds UNION, INTERSECT and EXCEPT: matches the operands' columns, and finds the type in which each column's values meet. */
record SetOperationBinder(Binder binder, NameScope scope) {
    Relation bind(SqlCall last) {
        // Tools send thousands of unions, so the chain is followed without recursion.
        Deque<SqlNode> chain = new ArrayDeque<>();
        SqlNode first = last;
        do {
            chain.push(((SqlCall) first).operand(1));
            first = ((SqlCall) first).operand(0);
        } while (last.getKind() == SqlKind.UNION
                && first instanceof SqlCall call
                && call.getOperator().equals(last.getOperator()));
        chain.push(first);

        List<SqlNode> nodes = new ArrayList<>();
        List<Relation> operands = new ArrayList<>();
        while (!chain.isEmpty()) {
            boolean isByName = chain.element() instanceof SqlSelect select
                    && StandIn.of(select.getSelectList().get(0)) == StandIn.BY_NAME;
            if (isByName) {
                chain.pop();
            }
            nodes.add(chain.pop());
            Relation next = new QueryBinder(binder, scope).bind(last(nodes));
            operands.add(isByName ? alignByName(operands, next, last(nodes)) : next);
        }
        return combine(last, operands, nodes);
    }

    Relation combine(SqlCall operation, List<Relation> operands, List<SqlNode> nodes) {
        boolean all = ((SqlSetOperator) operation.getOperator()).isAll();
        return combine(operation.getKind().name(), operands, nodes, inputs -> switch (operation.getKind()) {
            case UNION -> all ? SetOperations.union(inputs) : Groupings.distinct(SetOperations.union(inputs));
            case INTERSECT -> SetOperations.match(JoinType.SEMI, all, inputs.get(0), inputs.get(1));
            default -> SetOperations.match(JoinType.ANTI, all, inputs.get(0), inputs.get(1));
        });
    }

    /** The result has the first operand's names. */
    Relation combine(
            String name, List<Relation> operands, List<SqlNode> nodes, Function<List<Plan.Project>, Plan> operator) {
        List<Field> names = operands.get(0).fields();
        for (int i = 1; i < operands.size(); i++) {
            int width = operands.get(i).fields().size();
            if (width != names.size()) {
                throw binder.error(
                        SqlState.INVALID_QUERY,
                        "Expected " + names.size() + " column(s), as before, but there are " + width,
                        nodes.get(i));
            }
        }
        List<Plan> plans = operands.stream().map(Relation::plan).toList();
        List<Plan.Project> inputs =
                binder.at(last(nodes).getParserPosition(), () -> SetOperations.inCommonTypes(name, plans));
        List<DataType> types = inputs.get(0).types();
        List<Field> fields = new ArrayList<>();
        for (Field field : names) {
            List<Field> column =
                    Lists.transform(operands, operand -> operand.fields().get(field.index()));
            binder.parameters().noteMeeting(Lists.transform(column, Field::type));
            fields.add(field.widened(types.get(field.index()), column.stream().anyMatch(Field::nullable)));
        }
        return new Relation(operator.apply(inputs), fields);
    }

    /** UNION BY NAME: adds the next operand's new columns to those before it, and gives it in their order. */
    private Relation alignByName(List<Relation> before, Relation next, SqlNode place) {
        List<Field> names = new ArrayList<>(before.get(0).fields());
        next.fields().stream()
                .filter(field -> named(before.get(0), field, place).isEmpty())
                .forEach(names::add);
        before.replaceAll(operand -> select(
                operand, names, index -> operand.fields().stream().skip(index).findFirst()));
        next.fields().forEach(field -> named(next, field, place));
        return select(next, names, index -> named(next, names.get(index), place));
    }

    private Optional<Field> named(Relation relation, Field like, SqlNode place) {
        List<Field> found = Names.matching(relation.fields(), Field::label, like.label());
        if (found.size() > 1) {
            throw binder.error(
                    SqlState.AMBIGUOUS_NAME, "UNION BY NAME finds several columns \"" + like.label() + "\"", place);
        }
        return found.stream().findFirst();
    }

    private static Relation select(Relation relation, List<Field> names, IntFunction<Optional<Field>> source) {
        Plan.Project plan = SetOperations.asProject(relation.plan());
        List<Expression> values = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Optional<Field> field = source.apply(i);
            values.add(field.map(found -> plan.expressions().get(found.index())).orElse(Constant.NULL));
            fields.add(names.get(i)
                    .moved(i, false)
                    .widened(values.get(i).type(), field.map(Field::nullable).orElse(true)));
        }
        return new Relation(new Plan.Project(plan.input(), values), fields);
    }
}
