package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;

/**
 * The items of an anymap, in {@code name#}. A reference has flags in its top byte, and below them an offset that counts
 * from the end of the 4096-byte header.
 *
 * <pre>
 * short item:  0x7f + type:1 | count:1, unless it is an atom | elements
 * long item:   fb 00 | type:1 | attribute:1 | ?:4 | count:8 | elements, or references to further items
 * </pre>
 *
 * Symbols are indices into {@code name##}.
 */
final class AnymapItems implements AutoCloseable {
    private static final long OFFSET_MASK = (1L << 56) - 1;
    private static final long OWN_SYMBOLS_FLAG = 2L << 56;
    private static final int SHORT_TYPE_BASE = 0x7f;
    /** A short string is by far the most common item, so it has a fast path. */
    private static final int SHORT_STRING = SHORT_TYPE_BASE + QType.CHAR.code();

    private static final int LONG_ITEM = 0xfb;
    private static final int LONG_HEADER = 16;

    private final Path column;
    private final ReadContext context;
    private final QFile file;
    private @Nullable Symbols symbols;

    /** What an item's first bytes say. {@code start} is where its elements are. */
    private record Head(int type, long count, long start, QType indexType) {
        /** An enumeration with no known domain is refused only when it is read, so that other columns stay readable. */
        static Head unknownDomain(long offset) {
            return new Head(TypeCodes.ENUMERATION, 0, offset, QType.LONG);
        }
    }

    AnymapItems(Path column, ReadContext context) {
        this.column = column;
        this.context = context;
        this.file = QFile.openAgain(context.stamp(QFileNames.companion(column, "#")), context);
    }

    static long offset(long reference) {
        return ColumnHeader.PAGE + (reference & OFFSET_MASK);
    }

    QColumnType typeOf(long reference) {
        Head head = head(reference);
        return QColumnType.ofItem(head.type(), head.count() == 0);
    }

    /** Roughly the stored bytes of an item with all its parts, counting no further than a limit. */
    long weigh(long reference, long limit) {
        return weigh(reference, limit, 0);
    }

    void collect(long reference, ItemCollector collector, String place) {
        long offset = offset(reference);
        if (file.unsignedByte(offset) == SHORT_STRING) {
            collector.addVector(file, offset + 2, QType.CHAR, file.unsignedByte(offset + 1));
        } else {
            collectAny(reference, collector, place);
        }
    }

    @Override
    public void close() {
        file.close();
    }

    private void collectAny(long reference, ItemCollector collector, String place) {
        Head head = head(reference);
        QType element = QType.ofCode(head.type());
        if (element != null && element != QType.SYMBOL) {
            collector.addVector(file, head.start(), element, head.count());
        } else {
            collector.add(read(reference, collector.allowance(), place, 0));
        }
    }

    private Head head(long reference) {
        long offset = offset(reference);
        int first = file.unsignedByte(offset);
        if (first != LONG_ITEM) {
            int type = first - SHORT_TYPE_BASE;
            if (TypeCodes.isEnumeration(type)) {
                return Head.unknownDomain(offset);
            }
            if (type == TypeCodes.LIST || QType.ofCode(type) != null) {
                return new Head(type, file.unsignedByte(offset + 1), offset + 2, QType.INT);
            }
            if (QType.ofCode(-type) == null && !TypeCodes.isPrimitive(type)) {
                throw file.damaged(offset, "no item starts with the byte " + first);
            }
            return new Head(type, 1, offset + 1, QType.INT);
        }
        int type = file.unsignedByte(offset + 2);
        if (TypeCodes.isEnumeration(type)) {
            if ((reference & OWN_SYMBOLS_FLAG) == 0) {
                return Head.unknownDomain(offset);
            }
            type = QType.SYMBOL.code();
        } else if (type == QType.SYMBOL.code()) {
            throw unknownType(type);
        }
        long count = isPair(type) ? 2 : file.int64(offset + 8);
        file.checkRegion(offset + LONG_HEADER, count, 1, "an item");
        return new Head(type, count, offset + LONG_HEADER, QType.LONG);
    }

    private long weigh(long reference, long limit, int depth) {
        Allowance.checkDepth(file.path(), depth);
        Head head = head(reference);
        if (!isList(head.type()) && !isPair(head.type())) {
            QType element = QType.ofCode(head.type());
            return LONG_HEADER
                    + head.count() * (element == null || element == QType.SYMBOL ? Long.BYTES : element.width());
        }
        long bytes = LONG_HEADER;
        for (long i = 0; i < head.count() && bytes < limit; i++) {
            bytes += weigh(file.int64(head.start() + i * Long.BYTES), limit - bytes, depth + 1);
        }
        return bytes;
    }

    private Value read(long reference, Allowance allowance, String place, int depth) {
        Allowance.checkDepth(file.path(), depth);
        allowance.takeValue();
        Head head = head(reference);
        int type = head.type();
        QType element = QType.ofCode(Math.abs(type));
        if (element == QType.SYMBOL) {
            Value.Simple indices = elements(head, head.indexType(), allowance);
            return indices.size() == 0
                    ? new Value.Names(List.of(), false)
                    : Value.Names.resolve(indices, symbols(), place, allowance);
        }
        if (element != null) {
            return elements(head, element, allowance);
        }
        if (TypeCodes.isPrimitive(type)) {
            return Value.Code.primitive(type, file.unsignedByte(head.start()));
        }
        if (type == TypeCodes.ENUMERATION) {
            throw FormatException.unsupported(file.path(), "an item is an enumeration whose domain is not recorded");
        }
        if (!isList(type) && !isPair(type)) {
            throw unknownType(type);
        }
        ByteBuffer references =
                ByteBuffer.wrap(elements(head, QType.LONG, allowance).bytes()).order(LITTLE_ENDIAN);
        List<Value> parts = new ArrayList<>();
        while (references.hasRemaining()) {
            parts.add(read(references.getLong(), allowance, place, depth + 1));
        }
        if (isList(type)) {
            return new Value.Items(parts);
        }
        return type == TypeCodes.TABLE
                ? Value.Table.checked(parts.get(0), parts.get(1), file, offset(reference))
                : Value.Dictionary.checked(parts.get(0), parts.get(1), file, offset(reference));
    }

    private Value.Simple elements(Head head, QType element, Allowance allowance) {
        file.checkRegion(head.start(), head.count(), element.width(), "an item");
        allowance.takeElements(element, head.count());
        return new Value.Simple(
                element, file.copy(head.start(), (int) head.count() * element.width()), head.type() < 0);
    }

    private Symbols symbols() {
        if (symbols == null) {
            FileStamp stamp = context.stamp(QFileNames.companion(column, "##"));
            symbols = context.cached(stamp, Symbols.class, () -> Symbols.read(stamp, context));
        }
        return symbols;
    }

    private static boolean isList(int type) {
        return type == TypeCodes.LIST || type == TypeCodes.ANYMAP;
    }

    private static boolean isPair(int type) {
        return type == TypeCodes.TABLE || TypeCodes.isDictionary(type);
    }

    private FormatException unknownType(int type) {
        return FormatException.unsupported(file.path(), "an item of type " + type);
    }
}
