package org.legacyfmt.testing.hyper;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chooses a scheme for each column of a packed block. */
final class ColumnEncoder {
    // By the width of their codes, without and with NULLs.
    private static final int[][] DICTIONARY = {{24, 25, 26, 1, 2, 3}, {30, 31, 32, 13, 14, 15}};
    private static final int[][] SMALL_DICTIONARY = {{44, 45, 46, 36, 37, 38}, {47, 48, 49, 40, 41, 42}};
    private static final int[][] TRUNCATION = {{7, 8, 9, 52}, {19, 20, 21, 53}};
    private static final int[] UNCOMPRESSED = {10, 22};
    private static final int[] SMALL_UNCOMPRESSED = {39, 43};
    private static final int[] SINGLE = {50, 51};
    private static final int MAX_DISTINCT = 1 << 16;

    private record Choice(int scheme, long bits, Consumer<ColumnAreas> fill) {}

    private final int format;
    private final Set<Integer> schemesUsed = new TreeSet<>();
    private @Nullable Random random;

    ColumnEncoder(int format) {
        this.format = format;
    }

    void randomize(Random random) {
        this.random = random;
    }

    Set<Integer> schemesUsed() {
        return Collections.unmodifiableSet(schemesUsed);
    }

    byte[] encode(HyperColumn column, List<@Nullable Object> cells) {
        List<Choice> choices = choices(column, cells);
        Choice choice = random == null
                ? Collections.min(choices, Comparator.comparingLong(Choice::bits))
                : choices.get(random.nextInt(choices.size()));
        schemesUsed.add(choice.scheme());
        ColumnAreas areas = new ColumnAreas(column.type(), cells);
        choice.fill().accept(areas);
        return areas.toObject(choice.scheme());
    }

    private List<Choice> choices(HyperColumn column, List<@Nullable Object> cells) {
        List<Object> values = cells.stream()
                .filter(Objects::nonNull)
                .map(Objects::requireNonNull)
                .toList();
        if (values.isEmpty()) {
            return List.of(new Choice(SINGLE[1], 0, areas -> {}));
        }
        HyperType type = column.type();
        int nulls = values.size() < cells.size() ? 1 : 0;
        long rows = cells.size();
        Comparator<Object> order = column.order(format);
        Object min = Collections.min(values, order);
        Object max = Collections.max(values, order);
        List<Choice> choices = new ArrayList<>();
        if (nulls == 0 && order.compare(min, max) == 0) {
            choices.add(new Choice(SINGLE[0], 0, areas -> areas.single(min)));
        }
        for (int i = 0; i < TRUNCATION[0].length; i++) {
            int width = 1 << i;
            if (width < type.width && spanBits(type, min, max, nulls) <= width * Byte.SIZE) {
                choices.add(new Choice(
                        TRUNCATION[nulls][i], rows * width * Byte.SIZE, areas -> areas.truncate(min, max, width)));
            }
        }
        List<Object> distinct = distinct(values);
        for (boolean small : fitsSmall(type, values) ? List.of(false, true) : List.of(false)) {
            long entryBits = (long) ColumnAreas.entryBytes(type, small) * Byte.SIZE;
            for (int i = 0; i < DICTIONARY[0].length; i++) {
                int bits = 1 << i;
                if (!distinct.isEmpty() && distinct.size() + nulls <= 1L << bits) {
                    choices.add(new Choice(
                            (small ? SMALL_DICTIONARY : DICTIONARY)[nulls][i],
                            rows * bits + distinct.size() * entryBits,
                            areas -> areas.dictionary(
                                    distinct.stream().sorted(order).toList(), bits, small)));
                }
            }
            // A narrow type may have no value left over to stand for NULL.
            if (nulls == 0 || type.width == 0 || type.width >= Integer.BYTES) {
                long repeatedBytes = type.width == 0 && !distinct.isEmpty() ? bytes(values) - bytes(distinct) : 0;
                choices.add(new Choice(
                        (small ? SMALL_UNCOMPRESSED : UNCOMPRESSED)[nulls],
                        rows * entryBits + repeatedBytes * Byte.SIZE,
                        areas -> areas.uncompressed(min, max, small)));
            }
        }
        return choices;
    }

    /** Nothing if there are too many for a dictionary. */
    private static List<Object> distinct(List<Object> values) {
        Map<Object, Object> seen = new HashMap<>();
        for (Object value : values) {
            if (seen.putIfAbsent(key(value), value) == null && seen.size() > MAX_DISTINCT) {
                return List.of();
            }
        }
        return List.copyOf(seen.values());
    }

    /** A cell in a form that equal cells share. */
    static Object key(Object cell) {
        return cell instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : cell;
    }

    private static int spanBits(HyperType type, Object min, Object max, int nulls) {
        if (type == HyperType.FLOAT || type == HyperType.DOUBLE) {
            return Integer.MAX_VALUE;
        }
        BigInteger span = min instanceof BigInteger wide
                ? ((BigInteger) max).subtract(wide)
                : new BigInteger(Long.toUnsignedString((Long) max - (Long) min));
        return span.add(BigInteger.valueOf(nulls)).bitLength();
    }

    private static boolean fitsSmall(HyperType type, List<Object> values) {
        if (type == HyperType.DOUBLE) {
            return values.stream()
                    .mapToDouble(cell -> Double.longBitsToDouble((Long) cell))
                    .allMatch(value -> Double.compare((float) value, value) == 0);
        }
        // The bounds come first in the heap, and offsets have 24 bits.
        return type.width == 0
                && bytes(values) < (1 << 24) - 512
                && values.stream().allMatch(cell -> ((byte[]) cell).length < 255);
    }

    private static long bytes(List<Object> strings) {
        return strings.stream().mapToLong(cell -> ((byte[]) cell).length).sum();
    }
}
