package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.last;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.SqlUtil;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.Names;
import org.legacyfmt.sql.bind.ColumnResolver.Reference;
import org.legacyfmt.sql.syntax.StandIn;
import org.legacyfmt.sql.syntax.StatementLimits;

/** The items of a SELECT, with its stars expanded, and their use by name or position in its other clauses. */
final class SelectList {
    private final Binder binder;
    private final ColumnResolver columns;
    private final List<Item> items = new ArrayList<>();

    /** With the names and the origin that its {@link Field} will have. */
    record Item(String label, String defaultName, BoundExpression value, List<String> origin) {}

    SelectList(Binder binder, NameScope scope) {
        this.binder = binder;
        this.columns = new ColumnResolver(binder, scope);
    }

    /** With the item's text, which labels it if it has no name. */
    void add(SqlNode typed, String text, ExpressionBinder expressions) {
        if (typed instanceof SqlIdentifier star && star.isStar()) {
            columns.expand(star).forEach(column -> add(itemOf(column)));
        } else if (typed instanceof SqlStarExclude star) {
            List<Predicate<Reference>> excluded =
                    star.getExcludeList().stream().map(this::meaningOf).toList();
            columns.expand(star.getStarIdentifier()).stream()
                    .filter(column -> excluded.stream().noneMatch(test -> test.test(column)))
                    .forEach(column -> add(itemOf(column)));
        } else if (typed instanceof SqlStarReplace star) {
            replace(star, expressions);
        } else if (StandIn.of(typed) != StandIn.NO_COLUMNS) {
            SqlNode value = SqlUtil.stripAs(typed);
            Optional<Reference> column = value instanceof SqlIdentifier name ? columns.find(name) : Optional.empty();
            Item item = column.map(SelectList::itemOf)
                    .orElseGet(() -> new Item(text, defaultName(value), expressions.bind(value), List.of()));
            String alias = typed.getKind() == SqlKind.AS
                    ? ((SqlCall) typed).<SqlIdentifier>operand(1).getSimple()
                    : null;
            add(alias == null ? item : new Item(alias, alias, item.value(), item.origin()));
        }
    }

    List<Item> items() {
        return items;
    }

    List<BoundExpression> values() {
        return items.stream().map(Item::value).toList();
    }

    List<String> labels() {
        return items.stream().map(Item::label).toList();
    }

    Optional<BoundExpression> labelled(SqlIdentifier name) {
        Set<BoundExpression> found = named(name, Item::label);
        if (found.size() > 1) {
            throw binder.error(SqlState.AMBIGUOUS_NAME, "Several selected columns are called \"" + name + "\"", name);
        }
        return found.stream().findFirst().map(binder.limits()::reuse);
    }

    /** In ORDER BY and DISTINCT ON, a bare name means a selected column first. */
    Optional<BoundExpression> outputKey(SqlNode key) {
        if (!(key instanceof SqlIdentifier name)) {
            return numbered(key);
        }
        Set<BoundExpression> byDefault = named(name, Item::defaultName);
        return labelled(name)
                .or(() -> byDefault.size() == 1 ? byDefault.stream().findFirst() : Optional.empty());
    }

    /** In GROUP BY, a bare name means a column of this query, then a selected one, and only then an enclosing query's. */
    Optional<BoundExpression> groupKey(SqlNode key) {
        return key instanceof SqlIdentifier name && columns.isOwn(name) ? Optional.empty() : outputKey(key);
    }

    private Set<BoundExpression> named(SqlIdentifier name, Function<Item, String> nameOf) {
        List<Item> found = name.isSimple() ? Names.matching(items, nameOf, name.getSimple()) : List.of();
        return ImmutableSet.copyOf(Lists.transform(found, Item::value));
    }

    /** The item that a key such as the 2 of {@code GROUP BY 2} stands for. */
    private Optional<BoundExpression> numbered(SqlNode key) {
        if (!(key instanceof SqlNumericLiteral literal) || !literal.isInteger()) {
            return Optional.empty();
        }
        double position = literal.getValueAs(BigDecimal.class).doubleValue();
        if (position < 1 || position > items.size()) {
            throw binder.error(SqlState.INVALID_QUERY, "The select list has no column " + literal.toValue(), key);
        }
        return Optional.of(binder.limits().reuse(items.get((int) position - 1).value()));
    }

    private void replace(SqlStarReplace star, ExpressionBinder expressions) {
        List<Reference> all = columns.expand(star.getStarIdentifier());
        List<Field> fields = Lists.transform(all, Reference::field);
        Map<Field, BoundExpression> replacements = new HashMap<>();
        for (SqlNode entry : star.getReplaceList()) {
            SqlIdentifier name = ((SqlCall) entry).operand(1);
            List<Field> replaced = Field.matching(fields, last(name.names));
            if (replaced.isEmpty()) {
                throw columns.notFound(name, List.of());
            }
            replaced.forEach(field -> replacements.put(field, expressions.bind(((SqlCall) entry).operand(0))));
        }
        for (Reference column : all) {
            BoundExpression value = replacements.get(column.field());
            add(
                    value == null
                            ? itemOf(column)
                            : new Item(column.field().label(), column.field().defaultName(), value, List.of()));
        }
    }

    /** A qualified name leaves other tables' columns of that name. */
    private Predicate<Reference> meaningOf(SqlNode excluded) {
        SqlIdentifier name = (SqlIdentifier) excluded;
        Reference named = columns.find(name).orElseThrow(() -> columns.notFound(name, List.of()));
        return column -> column.field().label().equals(named.field().label())
                && (name.isSimple() || column.value().equals(named.value()));
    }

    private void add(Item item) {
        StatementLimits.checkRoomAfter(items.size());
        items.add(item);
    }

    private static Item itemOf(Reference column) {
        return new Item(
                column.field().label(),
                column.field().defaultName(),
                column.value(),
                column.field().origin());
    }

    /** PostgreSQL names a call after its function, and a cast or a subscript after its operand. */
    private static String defaultName(SqlNode value) {
        if (value instanceof SqlIdentifier name) {
            return last(name.names);
        }
        if (value instanceof SqlSelect select && select.getSelectList().get(0) instanceof SqlCall item) {
            return defaultName(item.getKind() == SqlKind.AS ? item.operand(1) : item);
        }
        if (!(value instanceof SqlCall call)) {
            return "";
        }
        if (StandIn.of(call) == StandIn.CAST || call.getKind() == SqlKind.ITEM || call.isA(AggregateBinder.CLAUSES)) {
            boolean isOperator = call.getKind() == SqlKind.ITEM
                    && ExpressionBinder.postfixName(call.operand(1))
                            .filter(name -> name.equals("power") || name.equals("at time zone"))
                            .isPresent();
            return isOperator ? "" : defaultName(call.operand(0));
        }
        return switch (call.getKind()) {
            case OTHER_FUNCTION, CASE, EXISTS, ROW -> StandIn.of(call) == null ? ExpressionBinder.nameOf(call) : "";
            case ARRAY_QUERY_CONSTRUCTOR -> "array";
            default -> "";
        };
    }
}
