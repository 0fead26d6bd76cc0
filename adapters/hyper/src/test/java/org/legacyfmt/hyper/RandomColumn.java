package org.legacyfmt.hyper;

import com.google.errorprone.annotations.Immutable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.legacyfmt.core.type.Interval;

/** A type, and a way to make its values from whole numbers, so that close numbers give close stored values. */
enum RandomColumn {
    BOOLEAN("boolean", 1, number -> number.testBit(0)),
    SMALLINT("smallint", 16, number -> (long) number.shortValue()),
    INT("int", 32, number -> (long) number.intValue()),
    BIGINT("bigint", 64, BigInteger::longValue),
    OID("oid", 32, number -> Integer.toUnsignedLong(number.intValue())),
    NUMERIC("numeric(18,3)", 58, number -> new BigDecimal(number, 3)),
    BIG_NUMERIC("numeric(38,10)", 124, number -> new BigDecimal(number, 10)),
    REAL("real", 32, number -> floating(Float.intBitsToFloat(number.intValue()), number)),
    DOUBLE("double precision", 64, number -> floating(Double.longBitsToDouble(number.longValue()), number)),
    NARROW_DOUBLE("double precision", 20, number -> floating(number.intValue() / 4.0, number)),
    DATE("date", 19, number -> LocalDate.of(2000, 1, 1).plusDays(number.longValue())),
    TIME(
            "time",
            37,
            number -> micros(number.mod(BigInteger.valueOf(86_400_000_000L)).longValue())),
    TIMESTAMP("timestamp", 54, RandomColumn::timestamp),
    TIMESTAMPTZ("timestamptz", 54, RandomColumn::timestamp),
    INTERVAL("interval", 50, RandomColumn::interval),
    UUIDS("uuid", 128, number -> new UUID(number.shiftRight(Long.SIZE).longValue(), number.longValue())),
    CHAR1("char(1)", 10, number -> Character.toString(0x1F000 + number.intValue())),
    CHAR("char(8)", 16, number -> pad(text(number))),
    TEXT("text", 40, RandomColumn::text),
    LONG_TEXT("text", 12, number -> text(number).repeat(number.intValue() & 63)),
    COLLATED("text collate \"en_US_CI\"", 20, RandomColumn::text),
    JSON("json", 40, number -> "[" + number + "]"),
    BYTEA("bytea", 128, BigInteger::toByteArray);

    /** Of one to four bytes, in both cases, and with a pair that UTF-16 and UTF-8 put in different orders. */
    private static final List<String> LETTERS = List.of("a", "B", "b", "'", "é", "\uFB01", "😀", "z");

    private static final List<Double> SPECIALS =
            List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0);

    private final String sql;
    private final int bits;
    private final ValueMaker maker;

    @Immutable
    private interface ValueMaker extends Function<BigInteger, Object> {}

    RandomColumn(String sql, int bits, ValueMaker maker) {
        this.sql = sql;
        this.bits = bits;
        this.maker = maker;
    }

    String sql() {
        return sql;
    }

    /** Values as the reader boxes them, with a random spread, number of distinct values and share of NULLs. */
    List<Object> values(Random random, int rows) {
        int spread = Math.min(bits, List.of(0, 3, 7, 15, 31, 63, 128).get(random.nextInt(7)));
        // A base just below zero makes truncated codes carry into the upper half of a 128-bit value.
        BigInteger base = random.nextBoolean()
                ? BigInteger.valueOf(-2)
                : new BigInteger(bits, random).subtract(BigInteger.ONE.shiftLeft(bits - 1));
        int distinct = List.of(1, 2, 3, 12, 200, 1000).get(random.nextInt(6));
        List<Object> pool = Stream.generate(() -> maker.apply(base.add(new BigInteger(spread, random))))
                .limit(Math.min(distinct, rows))
                .toList();
        double nullShare = List.of(0.0, 0.0, 0.0, 0.2, 0.2, 0.2, 1.0).get(random.nextInt(7));
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            values.add(random.nextDouble() < nullShare ? null : pool.get(random.nextInt(pool.size())));
        }
        return values;
    }

    private static double floating(double value, BigInteger number) {
        int special = Math.floorMod(number.intValue(), 41);
        return special < SPECIALS.size() ? SPECIALS.get(special) : value;
    }

    private static Duration micros(long micros) {
        return Duration.of(micros, ChronoUnit.MICROS);
    }

    private static LocalDateTime timestamp(BigInteger number) {
        return LocalDateTime.of(2000, 1, 1, 0, 0).plus(micros(number.longValue()));
    }

    private static Interval interval(BigInteger number) {
        long value = number.longValue();
        return new Interval((int) (value >> 44), (int) (value >> 36) % 100, micros(value % 1_000_000_000_000L));
    }

    private static String text(BigInteger number) {
        StringBuilder text = new StringBuilder();
        for (long rest = Math.abs(number.longValue()); rest > 0; rest /= LETTERS.size()) {
            text.append(LETTERS.get((int) (rest % LETTERS.size())));
        }
        return text.toString();
    }

    private static String pad(String text) {
        return text + " ".repeat(8 - text.codePointCount(0, text.length()));
    }
}
