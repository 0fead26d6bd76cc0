package org.legacyfmt.function;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.expression.Trait.INFALLIBLE;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.registry.ScalarFunction;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.testing.TestDatabases;

class FunctionsTest {
    private static final int ATTEMPTS = 300;
    private static final List<String> NAMES = Stream.of(ScalarFunction.Category.values())
            .flatMap(category -> Functions.names(category).stream())
            .toList();

    @Test
    void theManualNamesEveryFunction() throws IOException {
        String manual = Files.readString(TestDatabases.projectRoot().resolve("docs/functions.md"));
        Set<String> words = Splitter.onPattern("\\W+").splitToStream(manual).collect(toSet());

        assertThat(NAMES.stream().filter(name -> !words.contains(name))).isEmpty();
    }

    @Test
    void aliasesMakeTheSameCall() {
        List<Expression> name = List.of(new ColumnRef(0, DataType.VARCHAR));

        assertThat(call("lcase", name)).isEqualTo(call("lower", name));
    }

    @Test
    void aParameterTakesItsTypeFromTheSignature() {
        List<Expression> arguments = List.of(new ColumnRef(0, DataType.DOUBLE), Constant.NULL);

        assertThat(Functions.parameterType("round", arguments, 1)).isEqualTo(DataType.INTEGER);
        assertThat(Functions.parameterType("coalesce", arguments, 1)).isEqualTo(DataType.DOUBLE);
    }

    @Test
    void namedArgumentsTakeTheirPlaces() {
        assertThat(Functions.positional("make_interval", List.of(Constant.of(1)), Map.of("days", Constant.of(3))))
                .containsExactly(Constant.of(1), Constant.of(0), Constant.of(0), Constant.of(3));
        assertThatThrownBy(() ->
                        Functions.positional("make_interval", List.of(Constant.of(1)), Map.of("years", Constant.of(3))))
                .hasMessageContaining("do not fit");
    }

    @Test
    void nestedLambdasSeeEachOthersParameters() {
        Lambda outer = Lambda.over(Constant.ofValue(List.of(10L, 20L)));
        Lambda inner = Lambda.over(Constant.ofValue(List.of(1L, 2L)));
        Expression sums = inner.transform(Arithmetic.add(outer.element(), inner.element()));

        assertThat(Evaluators.valueOf(outer.transform(sums))).isEqualTo(List.of(List.of(11L, 12L), List.of(21L, 22L)));
    }

    @Test
    void aCallThatFitsNoFormIsShownThemAll() {
        assertThatThrownBy(() -> Functions.call("left", List.of(Constant.of(1)), Instant.EPOCH))
                .hasMessage("Cannot call left(INTEGER); it takes left(text, integer)");
    }

    @Test
    void anyArgumentsGiveAValueOrAnErrorWithACauseAsTheTraitsPromise() {
        List<Constant> values = awkwardValues();
        Random random = new Random(1);
        Map<String, String> faults = new TreeMap<>();
        for (String name : NAMES) {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                List<Constant> row = random.ints(1 + attempt % 3, 0, values.size())
                        .mapToObj(values::get)
                        .toList();
                List<Expression> arguments = IntStream.range(0, row.size())
                        .<Expression>mapToObj(i -> random.nextBoolean()
                                ? row.get(i)
                                : new ColumnRef(i, row.get(i).type()))
                        .toList();
                try {
                    checkTraits(
                            Functions.returnsSet(name)
                                    ? Functions.callSet(name, arguments, Instant.EPOCH)
                                    : call(name, arguments),
                            row);
                } catch (RuntimeException | AssertionError e) {
                    if (!(e instanceof QueryException)) {
                        faults.put(name, row + ": " + e);
                    }
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    private static void checkTraits(Expression expression, List<Constant> row) {
        Batch batch = Batch.of(
                1,
                row.stream()
                        .map(each -> Values.single(each.type(), each.value()))
                        .toList());
        boolean someArgumentIsNull = false;
        for (Expression argument : expression.arguments()) {
            someArgumentIsNull |= Evaluators.of(argument).evaluate(batch).isNull(0);
        }
        try {
            boolean isNull =
                    Values.get(expression.type(), Evaluators.of(expression).evaluate(batch), 0) == null;
            assertThat(isNull
                            && !expression.isNullable(column -> row.get(column).value() == null))
                    .as("NULL though not nullable")
                    .isFalse();
            assertThat(!isNull && someArgumentIsNull && expression instanceof Call call && call.isStrict())
                    .as("not NULL though strict")
                    .isFalse();
        } catch (QueryException e) {
            assertThat(expression instanceof Call call && call.has(INFALLIBLE))
                    .as("infallible, yet: %s", e)
                    .isFalse();
        }
    }

    private static Expression call(String name, List<Expression> arguments) {
        return Functions.call(name, arguments, Instant.EPOCH);
    }

    private static List<Constant> awkwardValues() {
        List<Constant> values = new ArrayList<>(List.of(Constant.NULL, new Constant(null, DataType.VARCHAR)));
        Stream.of(
                        0L,
                        -1L,
                        2L,
                        Long.MAX_VALUE,
                        Long.MIN_VALUE,
                        new BigDecimal("-0.5"),
                        new BigDecimal("1e37"),
                        Double.NaN,
                        -Double.MAX_VALUE,
                        true,
                        "",
                        "a😀",
                        "%",
                        "day",
                        "year",
                        "nanosecond",
                        "[1]",
                        "$[0]",
                        new byte[] {-1},
                        LocalDate.ofEpochDay(Integer.MIN_VALUE),
                        LocalDate.EPOCH,
                        LocalDateTime.MAX,
                        Duration.ofNanos(-1),
                        Duration.ofSeconds(Long.MAX_VALUE),
                        new Interval(Integer.MIN_VALUE, 0, Duration.ZERO),
                        new Interval(1, 0, Duration.ZERO),
                        List.of(),
                        List.of(2L, 1L))
                .forEach(value -> values.add(Constant.ofValue(value)));
        return values;
    }
}
