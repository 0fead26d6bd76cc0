package org.legacyfmt.function;

import static org.legacyfmt.expression.Trait.INFALLIBLE;

import com.google.common.base.CharMatcher;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Expression;

/** Normalised keys: turns values into numbers or bytes whose plain order is the SQL order of the values. */
public final class Keys {
    static final String KEY = "KEY";
    private static final int END = 0;
    private static final int VALUE = 1;
    private static final int NULL = 2;

    private final Map<String, SortKeys> sortKeys = new HashMap<>();

    private Keys() {}

    public static boolean isKey(DataType type) {
        return type.collation() == null
                && type.kind() != Kind.JSON
                && type.kind().storage() != Kind.Storage.OBJECT;
    }

    public static Expression of(Expression value) {
        DataType type = value.type();
        if (isKey(type)) {
            return value;
        }
        String collation = type.collation();
        if (collation != null) {
            Expression unpadded =
                    type.kind() == Kind.CHAR ? Casts.cast(value, DataType.VARCHAR.withCollation(collation)) : value;
            return Calls.of(
                    KEY, DataType.VARBINARY, List.of(unpadded), Set.of(INFALLIBLE), () -> new CollationKeys(collation));
        }
        List<Expression> arguments = List.of(value);
        return Calls.of(KEY, keyType(type), arguments, Set.of(INFALLIBLE), () -> {
            Keys keys = new Keys();
            return Calls.exactKernel(KEY, keyType(type), arguments, values -> keys.key(type, values[0]));
        });
    }

    /** The order of boxed values, NULL last. For one thread. */
    public static Comparator<@Nullable Object> order(DataType type) {
        Keys keys = new Keys();
        return (left, right) -> left == null || right == null
                ? ValueOrder.compare(left, right)
                : ValueOrder.compare(keys.key(type, left), keys.key(type, right));
    }

    private static DataType keyType(DataType type) {
        return isKey(type) ? type : type.kind() == Kind.INTERVAL ? DataType.DURATION : DataType.VARBINARY;
    }

    private Object key(DataType type, Object value) {
        if (type.collation() != null) {
            String text =
                    type.kind() == Kind.CHAR ? CharMatcher.is(' ').trimTrailingFrom((String) value) : (String) value;
            return sortKeys.computeIfAbsent(type.collation(), SortKeys::new).of(text);
        }
        if (type.kind() == Kind.JSON) {
            ByteArrayDataOutput key = ByteStreams.newDataOutput();
            Jsonb.writeKey(Jsonb.parse(value), key);
            return key.toByteArray();
        }
        if (value instanceof List<?> items) {
            return listKey(type, items);
        }
        return value instanceof Interval interval ? interval.length() : value;
    }

    private byte[] listKey(DataType type, List<?> items) {
        ByteArrayDataOutput key = ByteStreams.newDataOutput();
        for (int i = 0; i < items.size(); i++) {
            Object item = items.get(i);
            key.write(item == null ? NULL : VALUE);
            if (item != null) {
                DataType itemType = type.children().get(type.kind() == Kind.ROW ? i : 0);
                writeItem(key, Values.single(keyType(itemType), key(itemType, item)));
            }
        }
        return key.toByteArray();
    }

    private static void writeItem(ByteArrayDataOutput key, FlatVector item) {
        if (item instanceof BytesVector bytes) {
            writeBytes(key, bytes.bytes(0));
        } else if (item instanceof DoubleVector doubles) {
            key.writeLong(VectorOrder.word(doubles.values()[0]) ^ Long.MIN_VALUE);
        } else {
            BigInteger units = Values.units(item, 0);
            byte[] digits = units.toByteArray();
            key.writeShort((units.signum() < 0 ? -digits.length : digits.length) ^ Short.MIN_VALUE);
            key.write(digits);
        }
    }

    /** Marks each byte, so that a prefix sorts first whatever follows it. */
    static void writeBytes(ByteArrayDataOutput key, byte[] bytes) {
        for (byte each : bytes) {
            key.write(VALUE);
            key.write(each);
        }
        key.write(END);
    }
}
