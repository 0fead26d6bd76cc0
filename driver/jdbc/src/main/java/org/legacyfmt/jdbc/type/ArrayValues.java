package org.legacyfmt.jdbc.type;

import java.lang.reflect.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Java arrays as SQL arrays. */
public final class ArrayValues {
    private ArrayValues() {}

    /** Makes an array whose elements have the type that {@code getTypeInfo} lists under a name. */
    public static Constant ofType(String typeName, @Nullable Object[] elements) throws SQLException {
        JdbcType named = Arrays.stream(Kind.values())
                .map(JdbcType::widest)
                .filter(type -> type.name().equalsIgnoreCase(typeName.strip()))
                .findFirst()
                .orElseThrow(() -> SqlErrors.invalidArgument("There is no type named " + typeName));
        Kind kind = named.type().kind();
        List<Constant> converted = new ArrayList<>();
        for (Object element : elements) {
            Constant own = ParameterValues.forType(element, named.code());
            // Decimals and arrays take their digits and element type from the values.
            converted.add(
                    kind == Kind.DECIMAL || kind == Kind.ARRAY
                            ? ParameterValues.convert(own, named.code())
                            : ParameterValues.convert(own, named.type()));
        }
        return join(converted, named.type());
    }

    static Constant of(Object array, WallClock clock) throws SQLException {
        List<Constant> elements = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            elements.add(ParameterValues.of(Array.get(array, i), clock));
        }
        return join(elements, DataType.NULL);
    }

    private static Constant join(List<Constant> elements, DataType ifEmpty) {
        DataType type = elements.isEmpty()
                ? ifEmpty
                : CommonTypes.of(
                        "An array", elements.stream().map(Constant::type).toList());
        List<@Nullable Object> values = new ArrayList<>();
        elements.forEach(
                element -> values.add(ParameterValues.convert(element, type).value()));
        return new Constant(Collections.unmodifiableList(values), DataType.array(type));
    }
}
