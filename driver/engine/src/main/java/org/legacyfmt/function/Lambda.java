package org.legacyfmt.function;

import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NULLABLE;
import static org.legacyfmt.expression.Trait.VOLATILE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.LambdaParameter;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.expression.Trait;

/**
 * A function of the elements of an array, as in {@code list_transform(prices, p -> p * size)}. The binder binds its body
 * with {@link #element()} and {@link #index()} in scope. The call that results takes the array and whatever else the
 * body reads as its arguments, so no plan needs to know of lambdas.
 */
public final class Lambda {

    private final List<Expression> arrays;

    /** The position, and then the element of each array. */
    private final List<Expression> parameters = new ArrayList<>();

    private Lambda(List<Expression> arrays) {
        Object owner = new Object();
        this.arrays = arrays;
        parameters.add(new LambdaParameter(owner, 0, DataType.BIGINT));
        arrays.forEach(array -> parameters.add(
                new LambdaParameter(owner, parameters.size(), array.type().element())));
    }

    /** Over the pairs of elements of two arrays, which must be equally long. */
    static Lambda over(Expression left, Expression right) {
        return new Lambda(List.of(left, right));
    }

    public static Lambda over(Expression array) {
        if (array.type().kind() == Kind.NULL) {
            return new Lambda(List.of(new Constant(null, DataType.array(DataType.NULL))));
        }
        if (array.type().kind() != Kind.ARRAY) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "A lambda applies to an ARRAY, not to " + array.type());
        }
        return new Lambda(List.of(array));
    }

    public Expression element() {
        return parameters.get(1);
    }

    /** The element of the second array. */
    Expression partner() {
        return parameters.get(2);
    }

    /** The element's position, from 1. */
    public Expression index() {
        return parameters.get(0);
    }

    /** The array of the body's values. */
    public Expression transform(Expression body) {
        return call(
                "list_transform",
                DataType.array(body.type()),
                body,
                (elements, values) -> Collections.unmodifiableList(values));
    }

    /** The array of the elements for which the body is true. */
    public Expression filter(Expression body) {
        return call(
                "list_filter",
                arrays.get(0).type(),
                Conditions.of(body),
                (elements, truths) -> IntStream.range(0, elements.size())
                        .filter(i -> Objects.equals(truths.get(i), true))
                        .mapToObj(elements::get)
                        .toList());
    }

    /** The OR of the body's values if the decisive one is true, and otherwise their AND. */
    Expression quantify(String name, boolean decisive, Expression body) {
        return Calls.with(
                call(
                        name,
                        DataType.BOOLEAN,
                        Conditions.of(body),
                        (elements, truths) -> truths.contains(decisive)
                                ? (Object) decisive
                                : truths.contains(null) ? null : (Object) !decisive),
                NULLABLE);
    }

    private Expression call(String name, DataType type, Expression body, LambdaKernel.Collector collector) {
        List<Expression> arguments = new ArrayList<>(arrays);
        Expression closed = close(body, arguments);
        List<DataType> types = arrays.stream().map(Expression::type).toList();
        Set<Trait> traits = closed.isDeterministic()
                ? Set.of(CALLED_ON_NULL, EXPENSIVE)
                : Set.of(CALLED_ON_NULL, EXPENSIVE, VOLATILE);
        return Calls.of(
                name + "[" + closed + "]",
                type,
                arguments,
                traits,
                () -> new LambdaKernel(name, type, types, closed, collector));
    }

    /** Closure conversion: the body comes to read the parameters, and then the captured arguments, as its columns. */
    private Expression close(Expression body, List<Expression> arguments) {
        if (body instanceof LambdaParameter parameter && parameters.contains(body)) {
            return new ColumnRef(parameter.index(), body.type());
        }
        if (body instanceof ColumnRef || body instanceof OuterRef || body instanceof LambdaParameter) {
            if (arguments.lastIndexOf(body) < arrays.size()) {
                arguments.add(body);
            }
            return new ColumnRef(1 + arguments.lastIndexOf(body), body.type());
        }
        return body.mapArguments(argument -> close(argument, arguments));
    }
}
