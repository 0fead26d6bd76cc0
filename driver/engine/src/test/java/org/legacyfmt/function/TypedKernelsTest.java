package org.legacyfmt.function;

import static java.math.RoundingMode.HALF_UP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluator;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.scalar.Functions;

/** Each kernel that works on primitives must agree with the plain definition of its function on boxed values. */
class TypedKernelsTest {
    private static final int ROWS = 500;

    private final Random random = new Random(1);

    @Test
    void decimalQuotientsAndProductsAreExact() {
        for (int scale : new int[] {0, 2, 9, 17}) {
            DataType type = DataType.decimal(19, scale);
            List<List<Object>> rows =
                    rows(() -> List.of(BigDecimal.valueOf(anyLong(), scale), BigDecimal.valueOf(anyLong() | 1, scale)));
            Expression quotient = Arithmetic.divide(column(0, type), column(1, type));

            assertAgrees(
                    quotient,
                    rows,
                    row -> ((BigDecimal) row.get(0))
                            .divide((BigDecimal) row.get(1), quotient.type().scale(), HALF_UP));
            assertAgrees(
                    Arithmetic.multiply(column(0, type), column(1, type)),
                    rows,
                    row -> ((BigDecimal) row.get(0)).multiply((BigDecimal) row.get(1)));
            assertAgrees(
                    Arithmetic.subtract(column(0, type), column(1, type)),
                    rows,
                    row -> ((BigDecimal) row.get(0)).subtract((BigDecimal) row.get(1)));
        }
    }

    @Test
    void decimalsBeyondALongAreExactInEveryOperation() {
        DataType type = DataType.decimal(19, 3);
        Expression other = column(2, type);
        for (int bits : new int[] {8, 30, 45, 64}) {
            Supplier<Object> number = () -> BigDecimal.valueOf((anyLong() >> (Long.SIZE - bits)) | 1, 3);
            List<List<Object>> rows = rows(() -> List.of(BigDecimal.valueOf(anyLong(), 3), number.get(), number.get()));
            Expression wide = Arithmetic.multiply(column(0, type), column(1, type));
            Function<List<Object>, BigDecimal> product =
                    row -> ((BigDecimal) row.get(0)).multiply((BigDecimal) row.get(1));
            BiConsumer<Expression, BiFunction<BigDecimal, BigDecimal, Object>> check =
                    (expression, definition) -> assertAgrees(
                            expression, rows, row -> definition.apply(product.apply(row), (BigDecimal) row.get(2)));

            check.accept(Arithmetic.add(wide, other), BigDecimal::add);
            check.accept(Arithmetic.subtract(other, wide), (left, right) -> right.subtract(left));
            check.accept(Arithmetic.divide(wide, other), (left, right) -> left.divide(right, 16, HALF_UP));
            check.accept(Comparisons.compare(Comparison.LESS, wide, other), (left, right) -> left.compareTo(right) < 0);
            check.accept(Casts.cast(wide, DataType.DOUBLE), (left, right) -> Double.valueOf(left.toString()));
            check.accept(Casts.cast(wide, DataType.decimal(38, 1)), (left, right) -> left.setScale(1, HALF_UP));
            check.accept(call("round", wide, Constant.of(2)), (left, right) -> left.setScale(2, HALF_UP));
            check.accept(call("floor", wide), (left, right) -> left.setScale(0, RoundingMode.FLOOR));
            check.accept(call("ceil", wide), (left, right) -> left.setScale(0, RoundingMode.CEILING));
            if (bits <= 30) {
                check.accept(Arithmetic.multiply(wide, other), BigDecimal::multiply);
                check.accept(Arithmetic.multiply(other, wide), BigDecimal::multiply);
            }
        }
    }

    @Test
    void castsFromTextReadWhatTheGeneralParserReads() {
        List<String> plain = List.of(
                "-1234.50",
                "127",
                "2147483647",
                "0.1",
                "9007199254740993",
                "-0",
                "2024-02-29",
                "2024.01.31",
                "2262-04-12 23:59:59.123456",
                "1600-12-31T00:00:09");
        List<List<Object>> rows = Stream.generate(
                        () -> List.<Object>of(mutate(plain.get(random.nextInt(plain.size())))))
                .limit(Batch.MAX_ROWS)
                .toList();
        for (DataType type : List.of(
                DataType.TINYINT,
                DataType.INTEGER,
                DataType.decimal(6, 2),
                DataType.DOUBLE,
                DataType.DATE,
                DataType.timestamp(3),
                DataType.timestampTz(9))) {
            assertAgrees(Casts.tryCast(column(0, DataType.VARCHAR), type), rows, row -> {
                try {
                    return Casts.convert(DataType.VARCHAR, type, row.get(0));
                } catch (QueryException e) {
                    return null;
                }
            });
        }
    }

    @Test
    void floatsBecomeDecimalsByTheDigitsThatTheyPrint() {
        DataType type = DataType.decimal(30, 2);
        List<List<Object>> rows = rows(() -> List.of((double) anyLong() / 1000));

        assertAgrees(
                Casts.cast(column(0, DataType.DOUBLE), type),
                rows,
                row -> Casts.convert(DataType.DOUBLE, type, row.get(0)));
    }

    @Test
    void wideDecimalsBecomeTheNearestDouble() {
        for (int bits : new int[] {50, 63, 93, 120}) {
            for (int scale : new int[] {0, 2, 16}) {
                List<List<Object>> rows =
                        rows(() -> List.of(new BigDecimal(new BigInteger(1 + random.nextInt(bits), random), scale)
                                .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1))));

                assertAgrees(
                        Casts.cast(column(0, DataType.decimal(38, scale)), DataType.DOUBLE),
                        rows,
                        row -> Double.parseDouble(row.get(0).toString()));
            }
        }
    }

    @Test
    void zonesShiftAsTheirRulesSay() {
        for (String name : List.of("America/New_York", "Australia/Lord_Howe", "Pacific/Apia")) {
            ZoneId zone = ZoneId.of(name);
            List<ZoneOffsetTransition> transitions = zone.getRules().getTransitions();
            List<List<Object>> rows = rows(() -> List.of(transitions
                    .get(random.nextInt(transitions.size()))
                    .getDateTimeBefore()
                    .plusMinutes(15L * random.nextInt(-200, 200))
                    .minusNanos(random.nextInt(2))));

            assertAgrees(
                    call("timezone", Constant.of(name), column(0, DataType.timestampTz(9))),
                    rows,
                    row -> ((LocalDateTime) row.get(0))
                            .atZone(ZoneOffset.UTC)
                            .withZoneSameInstant(zone)
                            .toLocalDateTime());
            assertAgrees(
                    call("timezone", Constant.of(name), column(0, DataType.timestamp(9))),
                    rows,
                    row -> ((LocalDateTime) row.get(0))
                            .atZone(zone)
                            .withLaterOffsetAtOverlap()
                            .withZoneSameInstant(ZoneOffset.UTC)
                            .toLocalDateTime());
        }
    }

    @Test
    void monthsAreAddedAsOnTheCalendar() {
        for (int years : new int[] {100, 400}) {
            List<List<Object>> rows = rows(() -> List.of(
                    LocalDateTime.of(2000, 1, 31, 0, 0).plusHours(random.nextInt(-years * 8760, years * 8760)),
                    new Interval(
                            random.nextInt(-30, 30), random.nextInt(-40, 40), Duration.ofNanos(random.nextInt()))));

            assertAgrees(
                    Arithmetic.subtract(column(0, DataType.timestamp(9)), column(1, DataType.INTERVAL)), rows, row -> {
                        Interval step = (Interval) row.get(1);
                        return ((LocalDateTime) row.get(0))
                                .minusMonths(step.months())
                                .minusDays(step.days())
                                .minus(step.time());
                    });
        }
    }

    @Test
    void textIsSplitAndReplacedAsStringsAre() {
        List<List<Object>> rows = rows(() -> List.of(pieces("a", "b", "é", "ab"), 1L + random.nextInt(4)));
        for (String separator : List.of("a", "aa", "éb")) {
            Expression text = column(0, DataType.VARCHAR);

            assertAgrees(
                    call("replace", text, Constant.of(separator), Constant.of("<>")),
                    rows,
                    row -> ((String) row.get(0)).replace(separator, "<>"));
            assertAgrees(
                    call("split_part", text, Constant.of(separator), column(1, DataType.BIGINT)),
                    rows,
                    row -> Iterables.get(
                            Splitter.on(separator).split((String) row.get(0)), ((Long) row.get(1)).intValue() - 1, ""));
        }
    }

    @Test
    void oneIntervalIsAddedAsOnTheCalendar() {
        List<List<Object>> rows =
                rows(() -> List.of(LocalDateTime.of(2000, 1, 31, 0, 0).plusHours(random.nextInt(-900_000, 900_000))));
        Constant step = new Constant(new Interval(13, -2, Duration.ofHours(5)), DataType.INTERVAL);
        assertAgrees(
                Arithmetic.add(column(0, DataType.timestamp(6)), step),
                rows,
                row -> ((LocalDateTime) row.get(0)).plusMonths(13).minusDays(2).plusHours(5));
    }

    @Test
    void numbersAndDatesPrintAsTheirCastsDefine() {
        for (DataType type : List.of(
                DataType.BIGINT,
                DataType.decimal(19, 2),
                DataType.decimal(19, 18),
                DataType.DATE,
                DataType.timestamp(9))) {
            List<List<Object>> rows = rows(() -> List.of(
                    Values.box(type, type.equals(DataType.DATE) ? random.nextInt(-719_162, 2_932_896) : anyLong())));
            assertAgrees(
                    Casts.cast(column(0, type), DataType.VARCHAR),
                    rows,
                    row -> Casts.convert(type, DataType.VARCHAR, row.get(0)));
        }
    }

    @Test
    void listsOfNumbersHaveExactlyTheirMembers() {
        for (int size : List.of(2, 40, 9000)) {
            Set<Long> members = Stream.generate(this::anyLong).limit(size).collect(Collectors.toSet());
            List<Long> listed = List.copyOf(members);
            List<List<Object>> rows =
                    rows(() -> List.of(random.nextBoolean() ? listed.get(random.nextInt(listed.size())) : anyLong()));
            assertAgrees(
                    Comparisons.in(
                            column(0, DataType.BIGINT),
                            listed.stream()
                                    .<Expression>map(member -> new Constant(member, DataType.BIGINT))
                                    .toList()),
                    rows,
                    row -> members.contains(row.get(0)));
        }
        List<Double> special = List.of(0.0, -0.0, Double.NaN, 1.5, -1.5, Double.POSITIVE_INFINITY);
        assertAgrees(
                Comparisons.in(
                        column(0, DataType.DOUBLE),
                        Stream.of(-0.0, Double.NaN, 1.5)
                                .<Expression>map(Constant::ofValue)
                                .toList()),
                rows(() -> List.of(special.get(random.nextInt(special.size())))),
                row -> special.indexOf(row.get(0)) < 4);
    }

    @Test
    void roundingTheFinerSideKeepsAnInequality() {
        List<List<Object>> rows = rows(() -> {
            BigDecimal coarse = BigDecimal.valueOf(anyLong() >> 8, 2);
            return List.of(
                    coarse,
                    coarse.add(BigDecimal.valueOf(random.nextInt(-3, 4), random.nextBoolean() ? 2 : 16))
                            .setScale(16));
        });
        List<Expression> sides = List.of(column(0, DataType.decimal(19, 2)), column(1, DataType.decimal(38, 16)));
        for (Comparison operator : Comparison.values()) {
            for (int left = 0; left < 2; left++) {
                int first = left;
                Expression plain = Comparisons.compare(operator, sides.get(first), sides.get(1 - first));
                Expression rounded = Comparisons.roundFinerSide(plain, side -> true);
                assertThat(rounded.equals(plain)).isEqualTo(operator.holds(-1) == operator.holds(1));
                assertAgrees(
                        rounded,
                        rows,
                        row -> operator.holds(
                                ((BigDecimal) row.get(first)).compareTo((BigDecimal) row.get(1 - first))));
            }
        }
    }

    @Test
    void unixTimesAndLastDaysAreThoseOfTheCalendar() {
        List<List<Object>> rows = rows(() -> List.of(anyLong()));
        Expression time = call("make_timestamp_ns", column(0, DataType.BIGINT));
        Function<List<Object>, LocalDateTime> expected =
                row -> LocalDate.EPOCH.atStartOfDay().plusNanos((Long) row.get(0));
        assertAgrees(time, rows, expected::apply);
        assertAgrees(time, rows(() -> List.of(anyLong() >> 2)), expected::apply);
        assertAgrees(
                call("last_day", time),
                rows(() -> List.of(anyLong() >> 2)),
                row -> YearMonth.from(expected.apply(row)).atEndOfMonth());
    }

    @Test
    void decimalsAreRoundedInEachMode() {
        List<List<Object>> rows = rows(() -> List.of(BigDecimal.valueOf(anyLong() >> 2, 2)));
        Map.of(
                        "round",
                        HALF_UP,
                        "round_even",
                        RoundingMode.HALF_EVEN,
                        "trunc",
                        RoundingMode.DOWN,
                        "floor",
                        RoundingMode.FLOOR,
                        "ceil",
                        RoundingMode.CEILING)
                .forEach((name, mode) -> assertAgrees(
                        call(name, column(0, DataType.decimal(19, 2)), Constant.of(1)),
                        rows,
                        row -> ((BigDecimal) row.get(0)).setScale(1, mode)));
    }

    @Test
    void printfPadsAsJavaDoes() {
        List<List<Object>> rows =
                rows(() -> List.of(anyLong(), pieces("a", "é", "-"), BigDecimal.valueOf(anyLong(), 2)));
        for (String format :
                List.of("%d%s%.2f", "%7d|%4s|%9.2f", "%-7d%%%-4s%-9.2f", "%07d %.1s %09.2f", "%+d %s %,.1f")) {
            assertAgrees(
                    call(
                            "printf",
                            Constant.of(format),
                            column(0, DataType.BIGINT),
                            column(1, DataType.VARCHAR),
                            column(2, DataType.decimal(19, 2))),
                    rows,
                    row -> String.format(Locale.ROOT, format, row.toArray()));
        }
    }

    @Test
    void datesAreMadeFromTheirFields() {
        List<List<Object>> rows =
                rows(() -> List.of(random.nextLong(1, 10_000), random.nextLong(1, 13), random.nextLong(1, 29)));
        assertAgrees(
                call("make_date", column(0, DataType.BIGINT), column(1, DataType.BIGINT), column(2, DataType.BIGINT)),
                rows,
                row -> LocalDate.of(
                        ((Long) row.get(0)).intValue(),
                        ((Long) row.get(1)).intValue(),
                        ((Long) row.get(2)).intValue()));
    }

    @Test
    void aCostlyFunctionOfCloseNumbersIsComputedOnceForEach() {
        AtomicInteger computed = new AtomicInteger();
        Expression text = Calls.nullable("text", DataType.VARCHAR, List.of(column(0, DataType.BIGINT)), values -> {
            computed.incrementAndGet();
            return String.valueOf(values[0]);
        });
        Evaluator evaluator = Evaluators.of(text);
        for (long least : new long[] {0, 3, -2, 1000, Long.MAX_VALUE - 9, Long.MIN_VALUE, 0}) {
            VectorBuilder numbers = new VectorBuilder(DataType.BIGINT, ROWS);
            random.longs(ROWS, 0, 11).forEach(step -> numbers.append(step == 10 ? null : least + step));
            Vector input = numbers.build();
            Vector results = evaluator.evaluate(Batch.of(ROWS, List.of(input)));
            for (int row = 0; row < ROWS; row++) {
                assertThat(Values.get(DataType.VARCHAR, results, row))
                        .isEqualTo(String.valueOf(Values.get(DataType.BIGINT, input, row)));
            }
        }
        assertThat(computed).hasValueLessThan(ROWS / 4);
    }

    @Test
    void aCostlyFunctionIsNotComputedForTheGapBetweenFewNumbers() {
        Set<Object> computed = new HashSet<>();
        Expression text = Calls.strict("text", DataType.VARCHAR, List.of(column(0, DataType.BIGINT)), values -> {
            computed.add(values[0]);
            return values[0].toString();
        });
        assertAgrees(
                text,
                rows(() -> List.of(random.nextBoolean() ? 1L : 400L)),
                row -> row.get(0).toString());
        assertThat(computed).containsOnly(1L, 400L);
    }

    @Test
    void greatestAndLeastCompareAnyLongs() {
        List<List<Object>> rows = rows(() -> List.of(anyLong(), anyLong()));
        Expression[] both = {column(0, DataType.BIGINT), column(1, DataType.BIGINT)};
        assertAgrees(call("greatest", both), rows, row -> Math.max((Long) row.get(0), (Long) row.get(1)));
        assertAgrees(call("least", both), rows, row -> Math.min((Long) row.get(0), (Long) row.get(1)));
    }

    @Test
    void textChangesCaseAndIsPaddedAndTrimmedAsStringsAre() {
        List<List<Object>> rows = rows(() -> List.of(
                pieces("a", "Z", "@[`{", "É", "\u0250", "\u023A", "\u212A", "\uD801\uDC00", "long Words"),
                (long) random.nextInt(-1, 20)));
        Expression text = column(0, DataType.VARCHAR);
        assertAgrees(call("upper", text), rows, row -> mapped(row.get(0), Character::toUpperCase));
        assertAgrees(call("lower", text), rows, row -> mapped(row.get(0), Character::toLowerCase));
        assertAgrees(
                call("ilike", text, Constant.of("%ék_")),
                rows,
                row -> mapped(row.get(0), Character::toLowerCase).matches(".*ék."));
        assertAgrees(
                call("btrim", text, Constant.of("aZ")),
                rows,
                row -> CharMatcher.anyOf("aZ").trimFrom((String) row.get(0)));
        assertAgrees(call("lpad", text, column(1, DataType.BIGINT), Constant.of("0")), rows, row -> {
            int length = Math.max(0, ((Long) row.get(1)).intValue());
            int[] kept = ((String) row.get(0)).codePoints().limit(length).toArray();
            return "0".repeat(length - kept.length) + new String(kept, 0, kept.length);
        });
    }

    @Test
    void aConstantMemberIsTheOneThatAnyPathFinds() {
        String[] values = {
            "1", "-2.50e3", "null", "true", "\"é\"", "\"a\\n\\u00e9\"", "[ 1, {\"k\": 2} ]", "{\"k\" : {}}"
        };
        Supplier<String> value = () -> values[random.nextInt(values.length)];
        List<List<Object>> rows = rows(() -> List.of(
                random.nextInt(4) == 0
                        ? value.get()
                        : " {\"k\":" + value.get() + " , \"" + pieces("k") + "\" :" + value.get() + "}"));
        Expression json = column(0, DataType.VARCHAR);
        for (String operator : List.of("->", "->>")) {
            assertAgrees(
                    call(operator, json, Constant.of("k")),
                    rows,
                    row -> Evaluators.valueOf(
                            call(operator, Constant.of((String) row.get(0)), Constant.of("$[\"k\"]"))));
        }
    }

    @Test
    void rowsThatAreJsonOnlyTogetherAreRefused() {
        Expression member = call("->>", column(0, DataType.VARCHAR), Constant.of("k"));
        for (List<String> texts :
                List.of(List.of("{\"k\":", "1}"), List.of("1 2", ""), List.of("", "{}"), List.of("{}", "{} 1"))) {
            List<List<Object>> rows = texts.stream().map(List::<Object>of).toList();
            assertThatExceptionOfType(QueryException.class)
                    .isThrownBy(() -> assertAgrees(member, rows, row -> null))
                    .withMessageContaining("not valid JSON");
        }
    }

    @Test
    void rememberedSortKeysAreTheCollatorsOwn() {
        Evaluator keys = Evaluators.of(Keys.of(column(0, DataType.VARCHAR.withCollation("en-u-ks-level2"))));
        SortKeys fresh = new SortKeys("en-u-ks-level2");
        for (int batch = 0; batch < 40; batch++) {
            VectorBuilder texts = new VectorBuilder(DataType.VARCHAR, ROWS);
            Stream.generate(() -> pieces("a", "A", "é", "b".repeat(40)))
                    .limit(ROWS)
                    .forEach(texts::append);
            BytesVector given = (BytesVector) texts.build();
            BytesVector made = (BytesVector) keys.evaluate(Batch.of(ROWS, List.of(given)));
            for (int row = 0; row < ROWS; row++) {
                assertThat(made.bytes(row)).isEqualTo(fresh.of(given.text(row)));
            }
        }
    }

    @Test
    void regularExpressionsMatchAsRe2Does() {
        List<List<Object>> rows = Stream.generate(() -> List.<Object>of(pieces("a", "b", "B", " ", "\n", "é", "😀")))
                .limit(40)
                .toList();
        for (int i = 0; i < 400; i++) {
            String pattern = (i % 3 == 0 ? "(?i)" : i % 3 == 1 ? "(?m)" : "") + "("
                    + pieces(
                            "a",
                            "ab",
                            "b*",
                            "b+?",
                            ".",
                            "[^a]",
                            "\\w{1,2}",
                            "\\b",
                            "^",
                            "$",
                            "|",
                            "(a|b)",
                            "(a|ab)+",
                            "(?:b a)?",
                            "é",
                            "\\pL")
                    + ")";
            com.google.re2j.Pattern reference = com.google.re2j.Pattern.compile(pattern);

            assertAgrees(call("regexp_extract", column(0, DataType.VARCHAR), Constant.of(pattern)), rows, row -> {
                com.google.re2j.Matcher matcher = reference.matcher((String) row.get(0));
                return matcher.find() ? matcher.group() : "";
            });
            assertAgrees(
                    call("regexp_matches", column(0, DataType.VARCHAR), Constant.of(pattern)),
                    rows,
                    row -> reference.matcher((String) row.get(0)).find());
        }
    }

    @Test
    void aRepeatedCallIsComputedOnce() {
        AtomicInteger batches = new AtomicInteger();
        Expression counted =
                new Call("counted", DataType.BIGINT, List.of(column(0, DataType.BIGINT)), () -> (arguments, size) -> {
                    batches.incrementAndGet();
                    return arguments[0];
                });
        Expression twice = Arithmetic.multiply(counted, Arithmetic.add(counted, column(1, DataType.BIGINT)));

        assertAgrees(twice, List.of(List.of(3L, 4L)), row -> 21L);
        assertThat(batches).hasValue(1);
    }

    @Test
    void aRepeatedCallStaysBehindItsGuard() {
        Expression number = column(0, DataType.BIGINT);
        Expression share = Arithmetic.divide(Constant.of(6), number);
        Expression guarded = Conditions.when(
                Comparisons.compare(Comparison.EQUAL, number, Constant.of(0)),
                Constant.NULL,
                Arithmetic.add(share, share));

        assertAgrees(
                guarded, List.of(List.of(0L), List.of(2L)), row -> row.get(0).equals(0L) ? null : 6L);
    }

    private static void assertAgrees(
            Expression expression, List<List<Object>> rows, Function<List<Object>, Object> definition) {
        Map<Integer, Vector> columns = new HashMap<>();
        expression.mapColumns(column -> {
            VectorBuilder values = new VectorBuilder(column.type(), rows.size());
            rows.forEach(row -> values.append(row.get(column.index())));
            columns.put(column.index(), values.build());
            return column;
        });
        Vector results = Evaluators.of(expression)
                .evaluate(Batch.of(
                        rows.size(),
                        IntStream.range(0, columns.size())
                                .mapToObj(columns::get)
                                .toList()));
        for (int row = 0; row < rows.size(); row++) {
            assertThat(Values.get(expression.type(), results, row))
                    .as("%s of %s", expression, rows.get(row))
                    .isEqualTo(definition.apply(rows.get(row)));
        }
    }

    private static List<List<Object>> rows(Supplier<List<Object>> row) {
        return Stream.generate(row).limit(ROWS).toList();
    }

    private static String mapped(Object text, IntUnaryOperator mapping) {
        return ((String) text)
                .codePoints()
                .map(mapping)
                .mapToObj(Character::toString)
                .collect(joining());
    }

    private long anyLong() {
        return random.nextLong() >> random.nextInt(Long.SIZE);
    }

    private String pieces(String... choices) {
        return random.ints(random.nextInt(7), 0, choices.length)
                .mapToObj(i -> choices[i])
                .collect(joining());
    }

    private String mutate(String text) {
        int at = random.nextInt(text.length());
        return text.substring(0, at)
                + List.of("", "0", "9", "6", ".", "-", " ", ":").get(random.nextInt(8))
                + text.substring(at + random.nextInt(2));
    }

    private static Expression column(int index, DataType type) {
        return new ColumnRef(index, type);
    }

    private static Expression call(String name, Expression... arguments) {
        return Functions.call(name, List.of(arguments), Instant.EPOCH);
    }
}
