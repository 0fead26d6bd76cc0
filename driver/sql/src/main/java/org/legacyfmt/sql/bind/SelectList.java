package org.legacyfmt.sql.bind;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.syntax.StatementLimits;

/** The items of a SELECT, with its stars expanded, and their use by alias or position in its other clauses. */
final class SelectList {
    private final Binder binder;
    private final ColumnFinder columns;
    private final List<Item> items = new ArrayList<>();

    /** A rewritten item. */
    record Item(String label, SqlNode value, List<String> origin) {}

    SelectList(Binder binder, ColumnFinder columns) {
        this.binder = binder;
        this.columns = columns;
    }

    void add(SqlNode typed, String text, ExpressionRewriter expressions) {
        if (typed instanceof SqlIdentifier star && star.isStar()) {
            columns.expand(star).forEach(field -> add(field, star));
        } else if (typed instanceof SqlStarExclude star) {
            List<Predicate<Field>> exclusions = star.getExcludeList().stream()
                    .map(name -> exclusion((SqlIdentifier) name))
                    .toList();
            columns.expand(star.getStarIdentifier()).stream()
                    .filter(field -> exclusions.stream().noneMatch(excludes -> excludes.test(field)))
                    .forEach(field -> add(field, star));
        } else {
            SqlNode value = SqlUtil.stripAs(typed);
            Optional<Field> column = value instanceof SqlIdentifier name ? columns.find(name) : Optional.empty();
            String label = typed.getKind() == SqlKind.AS
                    ? ((SqlCall) typed).<SqlIdentifier>operand(1).getSimple()
                    : column.map(Field::name).orElse(text);
            add(new Item(
                    label,
                    whole(expressions.rewrite(value)),
                    column.map(Field::origin).orElse(List.of())));
        }
    }

    List<Item> items() {
        return items;
    }

    List<SqlNode> values() {
        return items.stream().map(Item::value).toList();
    }

    List<String> labels() {
        return items.stream().map(Item::label).toList();
    }

    Optional<SqlNode> labelled(SqlIdentifier name) {
        List<Item> found = name.isSimple() ? NameScope.matching(items, Item::label, name.getSimple()) : List.of();
        if (found.stream()
                .anyMatch(item -> !item.value().equalsDeep(found.get(0).value(), Litmus.IGNORE))) {
            throw binder.error(SqlState.AMBIGUOUS_NAME, "Several selected columns are called \"" + name + "\"", name);
        }
        return found.stream().findFirst().map(item -> binder.reuse(item.value()));
    }

    /** The item that a key such as the 2 of {@code GROUP BY 2} stands for. */
    Optional<SqlNode> numbered(SqlNode key) {
        if (!(key instanceof SqlNumericLiteral literal) || !literal.isInteger()) {
            return Optional.empty();
        }
        double position = literal.getValueAs(BigDecimal.class).doubleValue();
        if (position < 1 || position > items.size()) {
            throw binder.error(SqlState.INVALID_QUERY, "The select list has no column " + key, key);
        }
        return Optional.of(items.get((int) position - 1).value());
    }

    /** In GROUP BY, a bare name means a column of this query, then an alias, and only then an enclosing query's column. */
    Optional<SqlNode> groupKey(SqlNode key) {
        return key instanceof SqlIdentifier name && !columns.isOwn(name) ? labelled(name) : numbered(key);
    }

    /** Marks a literal that is a whole item or key, so that grouping by it leaves equal ones in expressions alone. */
    SqlNode whole(SqlNode value) {
        return Captures.any(value, SelectList::isComputed)
                ? value
                : binder.call(Meaning.Marker.WHOLE, value.getParserPosition(), List.of(value));
    }

    /** As in PostgreSQL, {@code current_date} and {@code 1 + 1} are computed, while {@code DATE '2024-01-02'} is not. */
    private static boolean isComputed(SqlNode node) {
        Meaning meaning = OpaqueOperators.meaningOf(node);
        return meaning instanceof Meaning.Function function
                ? !function.name().equals("$cast") && !function.name().equals("$interval")
                : !(meaning instanceof Meaning.Literal);
    }

    /** A qualified name leaves other tables' columns of that name. */
    private Predicate<Field> exclusion(SqlIdentifier name) {
        Field named = columns.find(name).orElseThrow(() -> columns.notFound(name, List.of()));
        SqlParserPos position = name.getParserPosition();
        return field -> field.name().equals(named.name())
                && (name.isSimple()
                        || field.value()
                                .apply(position)
                                .equalsDeep(named.value().apply(position), Litmus.IGNORE));
    }

    private void add(Item item) {
        StatementLimits.checkRoomAfter(items.size());
        items.add(item);
    }

    private void add(Field field, SqlNode star) {
        add(new Item(field.name(), field.value().apply(star.getParserPosition()), field.origin()));
    }
}
