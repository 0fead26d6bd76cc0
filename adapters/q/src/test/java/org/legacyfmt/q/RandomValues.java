package org.legacyfmt.q;

import com.google.common.primitives.Bytes;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.ElementType;

/** Random values that the writer takes and that the reader gives back in the same form. */
final class RandomValues {
    private static final LocalDateTime EPOCH = LocalDateTime.of(2000, 1, 1, 0, 0);
    private static final List<String> WORDS = List.of("a", "b", "café", "咖啡", "x y", "\"q\"", "☕\n", "𝄞");

    private RandomValues() {}

    static Object nullable(ElementType type, Random random) {
        return type != ElementType.BOOLEAN && type != ElementType.BYTE && random.nextInt(10) == 0
                ? null
                : of(type, random);
    }

    static Object of(ElementType type, Random random) {
        return switch (type) {
            case BOOLEAN -> random.nextBoolean();
            case GUID -> new UUID(random.nextLong(), random.nextLong());
            case BYTE -> (long) random.nextInt(256);
            case SHORT -> within(Short.MAX_VALUE, random);
            case INT -> within(Integer.MAX_VALUE, random);
            case LONG -> within(Long.MAX_VALUE, random);
            case REAL -> (double) (float) random.nextGaussian();
            case FLOAT -> random.nextInt(20) == 0 ? Double.NEGATIVE_INFINITY : random.nextGaussian();
            case CHAR -> Character.toString('!' + random.nextInt(94));
            case SYMBOL -> pick(WORDS, random) + random.nextInt(30);
            case TIMESTAMP -> EPOCH.plusNanos(within(Long.MAX_VALUE, random));
            case MONTH -> EPOCH.toLocalDate().plusMonths(within(100_000, random));
            case DATE -> EPOCH.toLocalDate().plusDays(within(3_000_000, random));
            case DATETIME -> EPOCH.plus(Duration.ofMillis(within(10_000_000_000_000L, random)));
            case TIMESPAN -> Duration.ofNanos(within(Long.MAX_VALUE, random));
            case MINUTE -> Duration.ofMinutes(within(Integer.MAX_VALUE, random));
            case SECOND -> Duration.ofSeconds(within(Integer.MAX_VALUE, random));
            case TIME -> Duration.ofMillis(within(Integer.MAX_VALUE, random));
        };
    }

    /** A row of a list column. Some are too long for an anymap's short form. */
    static Object vector(ElementType type, Random random) {
        int length = random.nextInt(random.nextInt(20) == 0 ? 130 : 4);
        if (type == ElementType.CHAR) {
            return pick(WORDS, random).repeat(length);
        }
        if (type == ElementType.BYTE) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            return bytes;
        }
        return Stream.generate(() -> nullable(type, random)).limit(length).toList();
    }

    /** The same value with lists in place of arrays, which are equal only to themselves. */
    static Object comparable(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(RandomValues::comparable).toList();
        }
        return value instanceof byte[] bytes ? Bytes.asList(bytes) : value;
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    static Compression compression(Random random) {
        return random.nextInt(3) == 0
                ? Compression.NONE
                : pick(Compression.algorithms(), random).withBlockSize(4096);
    }

    static String typeName(ElementType type) {
        return type.name().toLowerCase(Locale.ROOT);
    }

    private static long within(long bound, Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> bound;
            case 1 -> -bound;
            case 2, 3 -> random.nextInt(5) - 2;
            default -> random.nextLong() % bound;
        };
    }
}
