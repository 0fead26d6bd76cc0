package org.legacyfmt.q;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.StoredTable;

/**
 * The columns of a table: the virtual ones, those of all its shares with the newest share's first, and the hidden ones.
 *
 * <p>Stored columns match by name. Where their types differ, they meet in the narrowest type that holds both, and
 * otherwise the older type gets a column of its own, such as {@code size_long}. Shares without rows tell a type only if
 * no other does, since q leaves their columns untyped or wrongly typed.
 */
final class ColumnUnion {
    private final List<QColumn> columns = new ArrayList<>();
    private final ListMultimap<String, Integer> positionsByStoredName = ArrayListMultimap.create();

    /** The stored names whose type no row has told so far. */
    private final Set<String> provisional = new HashSet<>();

    private final UnaryOperator<QColumnType> asRead;

    ColumnUnion(List<QColumn> virtual, List<ShareSchema> newestFirst, UnaryOperator<QColumnType> asRead) {
        this.asRead = asRead;
        virtual.stream().filter(column -> !column.origin().isHidden()).forEach(columns::add);
        for (ShareSchema schema : newestFirst) {
            schema.fields().forEach(field -> add(field, schema.hasRows()));
        }
        virtual.stream().filter(column -> column.origin().isHidden()).forEach(columns::add);
        makeNamesDistinct();
    }

    List<QColumn> columns() {
        return Collections.unmodifiableList(columns);
    }

    boolean has(String storedName) {
        return positionsByStoredName.containsKey(storedName);
    }

    /** The position of the column that shows what is stored under a name with a type. */
    OptionalInt positionOf(String storedName, QColumnType storedType) {
        for (int position : positionsByStoredName.get(storedName)) {
            if (asRead.apply(columns.get(position).type()).canShow(asRead.apply(storedType))) {
                return OptionalInt.of(position);
            }
        }
        return OptionalInt.empty();
    }

    private void add(ShareSchema.Field field, boolean hasRows) {
        String name = field.name();
        QColumnType type = Objects.requireNonNullElse(field.type(), QColumnType.UNTYPED);
        QColumn column = new QColumn(name, QColumn.Origin.STORED, name, type, field.attribute(), field.domain());
        boolean certain = hasRows && field.type() != null;
        if (!has(name)) {
            append(column);
            provisional.add(name);
        }
        if (provisional.contains(name)) {
            int position = positionsByStoredName.get(name).get(0);
            if (certain || columns.get(position).type().equals(QColumnType.UNTYPED)) {
                columns.set(position, column);
            }
            if (certain) {
                provisional.remove(name);
            }
        } else if (certain && positionOf(name, type).isEmpty() && !widen(name, type)) {
            append(column.withName(name + "_" + type.qName().replace(' ', '_')));
        }
    }

    private boolean widen(String storedName, QColumnType type) {
        for (int position : positionsByStoredName.get(storedName)) {
            Optional<QColumnType> wider = columns.get(position).type().widen(type);
            if (wider.isPresent()) {
                columns.set(position, columns.get(position).withType(wider.get()));
                return true;
            }
        }
        return false;
    }

    private void append(QColumn column) {
        positionsByStoredName.put(column.storedName(), columns.size());
        columns.add(column);
    }

    /**
     * A stored column gives way to a partition column, as {@code date1}. A hidden column gives way to any that differs
     * only in case, so that it never captures a name in a query.
     */
    private void makeNamesDistinct() {
        Set<String> given = new HashSet<>();
        Set<String> givenInAnyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (int position = 0; position < columns.size(); position++) {
            QColumn column = columns.get(position);
            Predicate<String> taken = switch (column.origin()) {
                case PARTITION, NUMBER, SYMBOL -> given::contains;
                case STORED -> name -> given.contains(name) || (has(name) && !name.equals(column.storedName()));
                case SEGMENT, ROW_NUMBER -> givenInAnyCase::contains;
            };
            String name = StoredTable.distinctName(column.name(), taken);
            given.add(name);
            givenInAnyCase.add(name);
            columns.set(position, column.withName(name));
        }
    }
}
