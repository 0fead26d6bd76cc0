package org.legacyfmt.function.format;

import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NULLABLE;

import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;

/** Writes dates, times and numbers in a given format, and reads them from one. */
public final class FormatFunctions {
    private static final DataType PARSED = DataType.timestamp(DataType.NANO_SCALE);

    private FormatFunctions() {}

    public static void define(FunctionRegistry registry) {
        for (String subject : List.of("timestamp", "time", "interval")) {
            registry.define("to_char", subject + ", text", call -> write(call, TimeFormat::template), EXPENSIVE);
            registry.define("strftime", subject + ", text", call -> write(call, TimeFormat::strftime), EXPENSIVE);
        }
        registry.define(
                "strftime",
                "text, timestamp",
                call -> write(call.with(call.argument(1), call.argument(0)), TimeFormat::strftime),
                EXPENSIVE);
        registry.define("to_char", "decimal, text", FormatFunctions::writeNumber, EXPENSIVE);
        registry.define("to_char", "double, text", FormatFunctions::writeNumber, EXPENSIVE);
        registry.define("to_number", "text, text", FormatFunctions::readNumber, EXPENSIVE);
        registry.define("dayname", "timestamp", call -> call.call("strftime", call.argument(0), Constant.of("%A")));
        registry.define("monthname", "timestamp", call -> call.call("strftime", call.argument(0), Constant.of("%B")));
        registry.define("to_date", "text, text", call -> read(call, DataType.DATE, TimeFormat::template), EXPENSIVE);
        registry.define(
                "to_timestamp",
                "text, text",
                call -> read(call, DataType.timestampTz(DataType.NANO_SCALE), TimeFormat::template),
                EXPENSIVE);
        registry.define("strptime", "text, text", call -> read(call, PARSED, TimeFormat::strftime), EXPENSIVE);
        registry.define(
                "try_strptime", "text, text", call -> read(call, PARSED, TimeFormat::strftime), NULLABLE, EXPENSIVE);
    }

    private static Expression write(Invocation call, Function<String, TimeFormat> dialect) {
        return call.kernel(DataType.VARCHAR, () -> new TimeFormatKernel(call, dialect));
    }

    private static Expression writeNumber(Invocation call) {
        return call.stateful(DataType.VARCHAR, () -> {
            RecentResults<String, NumberTemplate> formats = new RecentResults<>(NumberTemplate::new);
            return values -> values[0] instanceof Double number && !Double.isFinite(number)
                    ? formats.of((String) values[1]).writeNonFinite(number)
                    : formats.of((String) values[1]).write(Decimals.of(values[0]));
        });
    }

    private static Expression readNumber(Invocation call) {
        DataType type =
                call.constant(1) instanceof String format ? new NumberTemplate(format).type() : Decimals.UNCONSTRAINED;
        return call.stateful(type, () -> {
            RecentResults<String, NumberTemplate> formats = new RecentResults<>(NumberTemplate::new);
            return values -> Decimals.fit(formats.of((String) values[1]).read((String) values[0]), type);
        });
    }

    private static Expression read(Invocation call, DataType type, Function<String, TimeFormat> dialect) {
        return call.stateful(type, () -> {
            RecentResults<String, TimeFormat> formats = new RecentResults<>(dialect);
            return values -> {
                String text = (String) values[0];
                try {
                    TimeParser parser = new TimeParser(formats.of((String) values[1]), text);
                    return type.kind() == Kind.DATE ? parser.date() : parser.inUtc();
                } catch (DateTimeException | ArithmeticException e) {
                    if (call.traits().contains(NULLABLE)) {
                        return null;
                    }
                    throw new QueryException(
                            SqlState.INVALID_DATETIME,
                            Excerpt.of(text) + " is not a valid time in the format " + Excerpt.of((String) values[1])
                                    + ": " + e.getMessage(),
                            e);
                }
            };
        });
    }
}
