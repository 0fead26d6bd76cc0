package org.legacyfmt.jdbc.result;

import static org.legacyfmt.session.Layout.row;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.type.JdbcType;
import org.legacyfmt.jdbc.type.ObjectConversions;
import org.legacyfmt.jdbc.type.ParameterValues;
import org.legacyfmt.jdbc.type.TimeConversions;
import org.legacyfmt.jdbc.type.WallClock;
import org.legacyfmt.session.Layout;

/** An SQL array. It holds its elements, so it outlives its row, result set and connection. */
public final class LegacyArray implements Array, ParameterValues.Typed {
    private final DataType type;
    private final List<?> elements;
    private volatile boolean freed;

    public LegacyArray(DataType type, List<?> elements) {
        this.type = type;
        this.elements = elements;
    }

    /** Any boxed value as plain {@code getObject} gives it. */
    static Object toObject(DataType type, Object value, WallClock clock) throws SQLException {
        return type.kind() == Kind.ARRAY
                ? new LegacyArray(type, (List<?>) value)
                : ObjectConversions.toDefault(type, value, clock);
    }

    /** Any boxed value as the given class. An SQL array can also become a Java array of objects. */
    static <T> T toObject(DataType type, Object value, Class<T> target, WallClock clock) throws SQLException {
        if (target == value.getClass() && target != byte[].class) {
            return target.cast(value);
        }
        if (type.kind() == Kind.ARRAY && target.isAssignableFrom(Array.class)) {
            return target.cast(toObject(type, value, clock));
        }
        if (type.kind() == Kind.ARRAY && Object[].class.isAssignableFrom(target)) {
            List<?> items = (List<?>) value;
            @Nullable Object[] array = newArray(target.getComponentType(), items.size());
            for (int i = 0; i < array.length; i++) {
                Object item = items.get(i);
                array[i] = item == null ? null : toObject(type.element(), item, target.getComponentType(), clock);
            }
            return target.cast(array);
        }
        return ObjectConversions.to(type, value, target, clock);
    }

    @Override
    public String getBaseTypeName() throws SQLException {
        return baseType().name();
    }

    @Override
    public int getBaseType() throws SQLException {
        return baseType().code();
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, elements.size());
    }

    @Override
    public Object getArray(Map<String, Class<?>> userTypes) throws SQLException {
        return getArray();
    }

    /** The array is of the elements' class, or of {@code Object} if one is a time outside the day and so is text. */
    @Override
    public Object getArray(long index, int count) throws SQLException {
        WallClock clock = WallClock.of(null);
        List<@Nullable Object> objects = new ArrayList<>();
        for (Object element : slice(index, count)) {
            objects.add(element == null ? null : toElement(element, clock));
        }
        Class<?> usual = baseType().javaClass();
        boolean allUsual = objects.stream().allMatch(object -> object == null || usual.isInstance(object));
        return objects.toArray(newArray(allUsual ? usual : Object.class, 0));
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> userTypes) throws SQLException {
        return getArray(index, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, elements.size());
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> userTypes) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Object element : slice(index, count)) {
            rows.add(row(index + rows.size(), element));
        }
        Layout layout = Layout.EMPTY.integer("INDEX").with(type.element(), "VALUE");
        return new LegacyResultSet(layout.rows(rows), ResultOwner.NONE);
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> userTypes) throws SQLException {
        return getResultSet(index, count);
    }

    @Override
    public void free() {
        freed = true;
    }

    @Override
    public Constant toConstant() throws SQLException {
        checkNotFreed();
        return new Constant(elements, type);
    }

    /** The elements as JSON. */
    @Override
    public String toString() {
        return ValueText.format(type, elements);
    }

    /** Dates and timestamps keep their class in any year, so that the array has one class. */
    private Object toElement(Object element, WallClock clock) throws SQLException {
        return switch (type.element().kind()) {
            case DATE -> TimeConversions.toDate(type.element(), element, clock);
            case TIMESTAMP -> TimeConversions.toTimestamp(type.element(), element, clock);
            default -> toObject(type.element(), element, clock);
        };
    }

    private JdbcType baseType() throws SQLException {
        checkNotFreed();
        return JdbcType.of(type.element());
    }

    /** Up to {@code count} elements, from a place that counts from 1. */
    private List<?> slice(long index, int count) throws SQLException {
        checkNotFreed();
        SqlErrors.checkNotNegative(count, "count");
        if (index < 1 || index > elements.size() + 1L) {
            throw SqlErrors.invalidArgument("An array of " + elements.size() + " elements has no element " + index);
        }
        return elements.subList((int) index - 1, (int) Math.min(elements.size(), index - 1 + count));
    }

    private void checkNotFreed() throws SQLException {
        if (freed) {
            throw SqlErrors.of(SqlState.OBJECT_CLOSED, "The array has been freed");
        }
    }

    private static @Nullable Object[] newArray(Class<?> elementClass, int length) {
        return (Object[]) java.lang.reflect.Array.newInstance(elementClass, length);
    }
}
