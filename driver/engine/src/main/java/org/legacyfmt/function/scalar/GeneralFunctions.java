package org.legacyfmt.function.scalar;

import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.NEVER_NULL;
import static org.legacyfmt.expression.Trait.SKIPS_NULLS;
import static org.legacyfmt.expression.Trait.VOLATILE;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Extremes;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Functions of values of any type, and of the session. */
final class GeneralFunctions {
    /** There are no accounts, and the operating system's is none of a query's business. */
    private static final Constant USER = Constant.of("legacyfmt");

    private GeneralFunctions() {}

    static void define(FunctionRegistry registry) {
        registry.define("coalesce", "any...", call -> Conditions.coalesce(call.arguments()));
        registry.define("ifnull nvl", "any, any", call -> Conditions.coalesce(call.arguments()));
        registry.define("nullif", "any, any", call -> Conditions.nullIf(call.argument(0), call.argument(1)));
        registry.define("if iif", "boolean, any, any", call -> Conditions.choose(call.arguments()));
        registry.define(
                "nvl2",
                "any, any, any",
                call -> Conditions.when(Conditions.isNull(call.argument(0)), call.argument(2), call.argument(1)));
        registry.define("greatest", "any...", call -> extreme(call, true), SKIPS_NULLS, INFALLIBLE);
        registry.define("least", "any...", call -> extreme(call, false), SKIPS_NULLS, INFALLIBLE);
        registry.define("num_nulls", "any...", call -> countNulls(call, true), NEVER_NULL, INFALLIBLE);
        registry.define("num_nonnulls", "any...", call -> countNulls(call, false), NEVER_NULL, INFALLIBLE);
        registry.define("gen_random_uuid uuid", "", GeneralFunctions::randomUuid, VOLATILE, NEVER_NULL);
        registry.define("typeof", "any", call -> Constant.of(call.type(0).toString()));
        registry.define("pg_typeof", "any", call -> Constant.of(postgresName(call.type(0))));
        registry.define("as_text", "any", GeneralFunctions::asText);
        registry.define("current_user session_user system_user user", "", call -> USER);
    }

    /** Plain text stays as it is, so that a filter on it still reaches the scan. */
    private static Expression asText(Invocation call) {
        DataType type = call.type(0);
        return type.kind() == Kind.VARCHAR && type.collation() == null
                ? call.argument(0)
                : Calls.strict(
                        call.name(), DataType.VARCHAR, call.arguments(), values -> ValueText.format(type, values[0]));
    }

    private static Expression extreme(Invocation call, boolean greatest) {
        List<Expression> values = CommonTypes.unify(call.name(), call.arguments());
        DataType type = values.get(0).type();
        return call.with(values.toArray(Expression[]::new))
                .kernel(type, () -> Extremes.kernel(type, values.size(), greatest));
    }

    private static Expression countNulls(Invocation call, boolean nulls) {
        return call.nullable(
                DataType.INTEGER,
                values -> Arrays.stream(values)
                        .filter(value -> (value == null) == nulls)
                        .count());
    }

    private static Expression randomUuid(Invocation call) {
        return call.strict(DataType.UUID, values -> UUID.randomUUID());
    }

    private static String postgresName(DataType type) {
        return switch (type.kind()) {
            case NULL -> "unknown";
            case TINYINT -> "smallint";
            case DECIMAL -> "numeric";
            case DOUBLE -> "double precision";
            case CHAR -> "character";
            case VARCHAR -> type.precision() > 0 ? "character varying" : "text";
            case VARBINARY -> "bytea";
            case TIME -> "time without time zone";
            case TIMESTAMP -> "timestamp without time zone";
            case TIMESTAMP_TZ -> "timestamp with time zone";
            case DURATION -> "interval";
            case ARRAY -> postgresName(type.element()) + (type.element().kind() == Kind.ARRAY ? "" : "[]");
            case ROW -> "record";
            default -> Ascii.toLowerCase(type.kind().name());
        };
    }
}
