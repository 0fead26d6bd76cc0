package org.legacyfmt.q.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Collects one batch of the items of a list column as text, bytes, arrays or JSON, whichever the column's type is. */
final class ItemCollector {

    private final ColumnTarget target;
    private final QColumnType type;
    private final boolean text;
    private final boolean utf8;
    private final Allowance allowance;
    private final VectorBuilder rows;

    ItemCollector(Path file, ColumnTarget target, int expectedRows) {
        this.target = target;
        this.type = target.type();
        this.text = type.isText();
        this.utf8 = target.context().charset().equals(UTF_8);
        this.allowance = Allowance.forItems(file);
        this.rows = new VectorBuilder(type.sqlType(), expectedRows);
    }

    Allowance allowance() {
        return allowance;
    }

    /** Adds a vector that lies in a file. Strings, the usual items, go from its window straight into the batch. */
    void addVector(QFile file, long offset, QType element, long count) {
        file.checkRegion(offset, count, element.width(), "an item");
        allowance.takeElements(element, count);
        int length = (int) count * element.width();
        if (text && element == QType.CHAR) {
            int at = file.load(offset, length);
            addText(file.window(), at, at + length);
        } else {
            add(new Value.Simple(element, file.copy(offset, length), false));
        }
    }

    void addSymbol(QFile file, long offset, long length) {
        if (length == 0) {
            rows.appendNull();
        } else {
            // As text and as JSON, a symbol is the same as a string.
            addVector(file, offset, QType.CHAR, length);
        }
    }

    void add(Value item) {
        if (text && item instanceof Value.Simple simple && simple.type() == QType.CHAR) {
            addText(simple.bytes(), 0, simple.bytes().length);
        } else if (text && item instanceof Value.Names symbol && symbol.atom()) {
            rows.append(Strings.emptyToNull(symbol.names().get(0)));
        } else if (text && item.size() == 0) {
            rows.append("");
        } else if (text || type.isJson()) {
            rows.append(ValueJson.of(item, target, allowance));
        } else if (item instanceof Value.Nothing) {
            rows.appendNull();
        } else {
            rows.append((type.element() == QType.BYTE ? bytes(item) : elements(item)).orElseThrow(this::misfit));
        }
    }

    Vector build() {
        FlatVector vector = rows.build();
        if (text && utf8 && vector instanceof BytesVector strings && !isAscii(strings)) {
            for (int row = 0; row < strings.size(); row++) {
                int start = strings.starts()[row];
                int end = strings.ends()[row];
                if (!StoredText.isUtf8(strings.data(), start, end)) {
                    target.checkText(strings.data(), start, end);
                }
            }
        }
        return vector;
    }

    /** UTF-8 is checked once for the whole batch, when that is built. */
    private void addText(byte[] bytes, int start, int end) {
        if (utf8) {
            rows.appendBytes(bytes, start, end);
        } else {
            rows.append(target.decodeText(bytes, start, end));
        }
    }

    private static boolean isAscii(BytesVector strings) {

        int end = strings.size() == 0 ? 0 : Ints.max(strings.ends());
        return StoredText.asciiEnd(strings.data(), 0, end) == end;
    }

    private static Optional<byte[]> bytes(Value item) {
        if (item instanceof Value.Simple simple && simple.type() == QType.BYTE && !simple.atom()) {
            return Optional.of(simple.bytes());
        }
        return item.size() == 0 ? Optional.of(new byte[0]) : Optional.empty();
    }

    private Optional<List<?>> elements(Value item) {
        QType wanted = type.element();
        if (item.size() <= 0) {
            return item.size() == 0 ? Optional.of(List.of()) : Optional.empty();
        }
        if (item instanceof Value.Names symbols && wanted == QType.SYMBOL) {
            return Optional.of(
                    symbols.names().stream().map(Strings::emptyToNull).toList());
        }
        if (item instanceof Value.Simple simple && type.canShow(QColumnType.vectorsOf(simple.type()))) {
            return Optional.of(
                    new Boxing(wanted.sqlType(), Widening.widen(simple.decode(target), simple.type(), wanted)));
        }
        return Optional.empty();
    }

    private FormatException misfit() {
        return new FormatException(
                Fault.BAD_VALUE,
                target.place() + " holds an item that is not a " + type.qName()
                        + " like the others; set the option arrays=text to read the column as JSON");
    }

    /** Boxes the elements of an array only when they are asked for. */
    private static final class Boxing extends AbstractList<@Nullable Object> implements RandomAccess {
        private final DataType type;
        private final Vector elements;

        Boxing(DataType type, Vector elements) {
            this.type = type;
            this.elements = elements;
        }

        @Override
        public @Nullable Object get(int index) {
            return Values.get(type, elements, Objects.checkIndex(index, size()));
        }

        @Override
        public int size() {
            return elements.size();
        }
    }
}
