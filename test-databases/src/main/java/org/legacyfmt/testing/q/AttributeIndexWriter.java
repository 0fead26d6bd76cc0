package org.legacyfmt.testing.q;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import com.google.common.primitives.ImmutableLongArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the index of a unique, parted or grouped column. Its hash table has q's size but is left empty, since q's hash
 * function is not public: kdb+ itself could not look anything up in it.
 */
final class AttributeIndexWriter {
    private final int attribute;
    private final ElementType type;
    private final int typeCode;
    private final WriterSettings settings;
    /** The rows of each distinct value, or if it is parted only the first of them. */
    private final Map<@Nullable Object, ImmutableLongArray.Builder> groups = new LinkedHashMap<>();

    private @Nullable Object previous;

    AttributeIndexWriter(int attribute, ElementType type, int typeCode, WriterSettings settings) {
        this.attribute = attribute;
        this.type = type;
        this.typeCode = typeCode;
        this.settings = settings;
    }

    void note(@Nullable Object value, long row) {
        if (attribute == ColumnSpec.GROUPED) {
            groups.computeIfAbsent(value, key -> ImmutableLongArray.builder()).add(row);
        } else if (attribute == ColumnSpec.PARTED && (row == 0 || !Objects.equals(value, previous))) {
            checkArgument(!groups.containsKey(value), "Equal values of a parted column must be adjacent: row %s", row);
            groups.put(value, ImmutableLongArray.builder(1).add(row));
            previous = value;
        }
    }

    void write(ByteOutput sink, long rows) {
        if (attribute < ColumnSpec.UNIQUE) {
            return;
        }
        if (attribute == ColumnSpec.UNIQUE) {
            writeHashTable(sink, rows);
            return;
        }
        header(pad(sink), typeCode, ColumnSpec.UNIQUE, groups.size());
        groups.keySet().forEach(value -> type.write(value, sink, settings.charset()));
        writeHashTable(sink, groups.size());
        writeGroups(sink, rows);
    }

    private void writeGroups(ByteOutput sink, long rows) {
        List<ImmutableLongArray> members =
                groups.values().stream().map(ImmutableLongArray.Builder::build).toList();
        header(sink, ElementType.LONG.code, 0, members.size() + 1L);
        long position = 0;
        for (ImmutableLongArray group : members) {
            sink.number(attribute == ColumnSpec.PARTED ? group.get(0) : position, Long.BYTES);
            position += group.length();
        }
        sink.number(rows, Long.BYTES);
        if (attribute == ColumnSpec.GROUPED) {
            header(sink, ElementType.LONG.code, 0, rows);
            members.forEach(group -> group.forEach(row -> sink.number(row, Long.BYTES)));
        }
    }

    /** Follows distinct values: room for them to grow to a power of two, and twice as many slots. */
    private void writeHashTable(ByteOutput sink, long count) {
        long capacity =
                LongMath.ceilingPowerOfTwo(Math.max(count, settings.generation().isPaged() ? 1 : 2));
        pad(sink.padTo(sink.size() + (capacity - count) * type.width));
        for (long slot = 0; slot < 2 * capacity; slot++) {
            sink.number(-1, Long.BYTES);
        }
    }

    private ByteOutput pad(ByteOutput sink) {
        return sink.align(Long.BYTES).bytes(new byte[settings.generation().isPaged() ? Long.BYTES : 0]);
    }

    private static ByteOutput header(ByteOutput sink, int type, int attribute, long count) {
        return sink.octets(0, 0, type, attribute).number(0, Integer.BYTES).number(count, Long.BYTES);
    }
}
