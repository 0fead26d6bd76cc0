package org.legacyfmt.function;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.testing.TestDatabases;

class FunctionsTest {
    private static final int ATTEMPTS = 300;
    private static final List<String> NAMES = Stream.of(Functions.Category.values())
            .flatMap(category -> Functions.names(category).stream())
            .toList();

    @Test
    void theManualNamesEveryFunction() throws IOException {
        String manual = Files.readString(TestDatabases.projectRoot().resolve("docs/functions.md"));
        Set<String> words = Splitter.onPattern("\\W+").splitToStream(manual).collect(toSet());

        assertThat(NAMES.stream().filter(name -> !words.contains(name))).isEmpty();
    }

    @Test
    void aCallThatFitsNoFormIsShownThemAll() {
        assertThatThrownBy(() -> Functions.call("left", List.of(Constant.of(1)), Instant.EPOCH))
                .hasMessage("Cannot call left(INTEGER); it takes left(text, integer)");
    }

    @Test
    void anyArgumentsGiveAValueOrAnErrorWithACause() {
        List<Constant> values = awkwardValues();
        Random random = new Random(1);
        Map<String, String> crashes = new TreeMap<>();
        for (String name : NAMES) {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                List<Expression> arguments = random.ints(1 + attempt % 3, 0, values.size())
                        .<Expression>mapToObj(values::get)
                        .toList();
                try {
                    Evaluators.valueOf(Functions.call(name, arguments, Instant.EPOCH));
                } catch (RuntimeException e) {
                    if (!(e instanceof QueryException)) {
                        crashes.put(name, arguments + ": " + e);
                    }
                }
            }
        }
        assertThat(crashes).isEmpty();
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
