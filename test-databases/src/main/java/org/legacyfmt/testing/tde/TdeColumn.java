package org.legacyfmt.testing.tde;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column to write: its declaration, its values, and any departures from a sound file. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer comes from ByteBuffer.allocate.
public final class TdeColumn {
    private static final Pattern DECLARATION = Pattern.compile("(?<type>(?<builtin>[a-z]+)"
            + "|(?:varchar\\((?<precision>\\d+),|clob\\()(?<scale>[12])\\)(?: collate (?<collation>\\w+))?)"
            + "(?<array> array)?(?: (?<encoding>rle|for|delta|dict|affine))?");
    private static final long UNLIMITED = (1 << 30) - 1;

    private final String name;
    private final Matcher declaration;
    private final int rows;
    private final IntFunction<@Nullable Object> values;
    private final Map<String, String> overrides = new LinkedHashMap<>();
    private UnaryOperator<byte[]> dataChange = UnaryOperator.identity();
    private UnaryOperator<byte[]> dictionaryChange = UnaryOperator.identity();
    private long leadingZeros;

    private record Cells(long[] cells, int width, byte @Nullable [] dictionary) {}

    /**
     * The declaration is {@code type [array] [encoding]}. The types are the format's: bit, tiny, short, long, bigint,
     * float, double, date, datetime, and {@code varchar(p,s)} or {@code clob(s)} with an optional {@code collate name},
     * where s is 1 for UTF-8 and 2 for UTF-16. The encodings are rle, for, delta, dict and affine.
     */
    public TdeColumn(String name, String declaration, int rows, IntFunction<@Nullable Object> values) {
        this.name = name;
        this.declaration = DECLARATION.matcher(declaration);
        this.rows = rows;
        this.values = values;
        checkArgument(this.declaration.matches(), declaration);
    }

    public static TdeColumn of(String name, String declaration, @Nullable Object... values) {
        return new TdeColumn(name, declaration, values.length, row -> values[row]);
    }

    /** Replaces a property, or removes it if the value is empty. */
    public TdeColumn with(String key, String value) {
        overrides.put(key, value);
        return this;
    }

    public TdeColumn changeData(UnaryOperator<byte[]> change) {
        dataChange = change;
        return this;
    }

    /** Changes the array or the heap. */
    public TdeColumn changeDictionary(UnaryOperator<byte[]> change) {
        dictionaryChange = change;
        return this;
    }

    /** Starts the heap with a hole of unused empty strings, or other data with one of rows that the statistics omit. */
    public TdeColumn afterZeros(long bytes) {
        leadingZeros = bytes;
        return this;
    }

    String name() {
        return name;
    }

    /** Writes its streams as {@code directory/stem.*}, and returns its properties. */
    Map<String, String> write(
            TdeContainer container, List<String> directory, String stem, int ordinal, @Nullable Random random) {
        Map<String, String> properties = new TreeMap<>(Map.of("name", name, "ordinal", String.valueOf(ordinal)));
        properties.put("type", declaration.group("type"));
        String builtin = declaration.group("builtin");
        TdeType type = builtin == null ? null : TdeType.valueOf(Ascii.toUpperCase(builtin));
        Cells stored = type == null ? heap(properties, random) : fixedWidth(type, properties, random);
        String encoding = Strings.nullToEmpty(declaration.group("encoding"));
        properties.put("encoding", encoding);
        properties.put("data-file", stem + ".data");
        byte[] data = dataChange.apply(new CellEncoder(stored.cells, stored.width, random).encode(encoding));
        container.put(path(directory, stem + ".data"), type == null ? 0 : leadingZeros, data);
        if (stored.dictionary != null) {
            properties.put("storagewidth", String.valueOf(stored.width));
            properties.put("dict-file", stem + ".dict");
            container.put(path(directory, stem + ".dict"), leadingZeros, dictionaryChange.apply(stored.dictionary));
        }
        addStatistics(type, stored.cells, properties);
        properties.putAll(overrides);
        properties.values().removeIf(String::isEmpty);
        return properties;
    }

    private Cells fixedWidth(TdeType type, Map<String, String> properties, @Nullable Random random) {
        properties.put("factory", "builtin");
        properties.put("builtin", declaration.group("builtin"));
        properties.put("size", String.valueOf(type.width));
        if (declaration.group("array") == null) {
            return new Cells(cells(type::cell), type.width, null);
        }
        properties.put("compression", "array");
        List<Object> entries = present().distinct().sorted(type::compare).toList();
        ByteBuffer array = TdeContainer.buffer((entries.size() + 1L) * type.width);
        CellEncoder.put(array, type.cell(null), type.width);
        Map<Object, Long> tokens = new HashMap<>();
        for (Object entry : entries) {
            tokens.put(entry, (long) tokens.size());
            CellEncoder.put(array, type.cell(entry), type.width);
        }
        return tokenise(tokens, entries.size(), array.array(), random);
    }

    /** A heap is sorted if its collation is binary, and otherwise in the order in which its strings first occur. */
    private Cells heap(Map<String, String> properties, @Nullable Random random) {
        String collation = Objects.requireNonNullElse(declaration.group("collation"), "binary");
        long precision =
                declaration.group("precision") == null ? UNLIMITED : Long.parseLong(declaration.group("precision"));
        long size = 4 * precision;
        properties.putAll(Map.of("factory", "varchar", "compression", "heap", "collation", collation));
        properties.putAll(Map.of("precision", String.valueOf(precision), "size", String.valueOf(size)));
        properties.put("scale", declaration.group("scale"));
        Stream<String> strings = present().distinct().map(String.class::cast);
        int lengthWidth = size <= 0xFF ? 1 : size <= 0xFFFF ? 2 : 4;
        ByteArrayOutputStream heap = new ByteArrayOutputStream();
        Map<Object, Long> tokens = new HashMap<>();
        (collation.equals("binary") ? strings.sorted() : strings).forEachOrdered(string -> {
            byte[] text = string.getBytes(declaration.group("scale").equals("1") ? UTF_8 : UTF_16LE);
            tokens.put(string, leadingZeros + heap.size());
            heap.write(TdeContainer.buffer(4).putInt(text.length).array(), 0, lengthWidth);
            heap.writeBytes(text);
        });
        return tokenise(tokens, leadingZeros + heap.size(), heap.toByteArray(), random);
    }

    private Cells tokenise(Map<Object, Long> tokens, long limit, byte[] dictionary, @Nullable Random random) {
        int width = random == null || random.nextBoolean() ? 1 : 1 << random.nextInt(4);
        while (width < Long.BYTES && limit > CellEncoder.mask(width)) {
            width *= 2;
        }
        long nullToken = CellEncoder.mask(width);
        return new Cells(cells(value -> tokens.getOrDefault(value, nullToken)), width, dictionary);
    }

    /** Sorts the cells. */
    private void addStatistics(@Nullable TdeType type, long[] cells, Map<String, String> properties) {
        Arrays.sort(cells);
        long distinct = IntStream.range(0, rows)
                .filter(row -> row == 0 || cells[row] != cells[row - 1])
                .count();
        long count = present().count();
        properties.put("cardinality", String.valueOf(distinct));
        properties.put("count-value", String.valueOf(count));
        properties.put("not-null", count == rows ? "not-null" : "");
        if (type == null) {
            return;
        }
        Predicate<Object> isNaN = value -> value instanceof Double number && number.isNaN();
        present()
                .filter(isNaN.negate())
                .min(type::compare)
                .ifPresent(min -> properties.put("min-value", type.text(min)));
        present()
                .filter(isNaN.negate())
                .max(type::compare)
                .ifPresent(max -> properties.put("max-value", type.text(max)));
        if (present().findAny().orElse("") instanceof Number) {
            double sum = present()
                    .mapToDouble(value -> ((Number) value).doubleValue())
                    .sum();
            properties.put("sum-value", String.valueOf(sum));
        }
    }

    private long[] cells(ToLongFunction<@Nullable Object> cell) {
        long[] cells = new long[rows];
        Arrays.setAll(cells, row -> cell.applyAsLong(values.apply(row)));
        return cells;
    }

    private Stream<Object> present() {
        return IntStream.range(0, rows).mapToObj(values).filter(Objects::nonNull);
    }

    private static List<String> path(List<String> directory, String name) {
        return Stream.concat(directory.stream(), Stream.of(name)).toList();
    }
}
