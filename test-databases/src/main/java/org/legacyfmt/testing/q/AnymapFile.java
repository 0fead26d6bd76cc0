package org.legacyfmt.testing.q;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list column as written from 3.6: references, the items in a second file, and their symbols in a third. */
final class AnymapFile implements ColumnFile {
    private static final int SHORT_TYPE_BASE = 0x7f;
    private static final int MAX_SHORT_BYTES = 95;
    private static final long COPIED_FLAG = 1L << 56;
    private static final long OWN_SYMBOLS_FLAG = 2L << 56;

    private final Path file;
    private final Path itemFile;
    private final ColumnSpec spec;
    private final WriterSettings settings;
    private final SymbolFile symbols;
    private final ByteOutput references = new ByteOutput();
    private final ByteOutput items = new ByteOutput();
    private long rows;

    AnymapFile(Path file, ColumnSpec spec, WriterSettings settings) {
        this.file = file;
        this.itemFile = file.resolveSibling(spec.name() + "#");
        this.spec = spec;
        this.settings = settings;
        this.symbols = new SymbolFile(file.resolveSibling(spec.name() + "##"), settings.charset());
        references.padTo(Headers.PAGE);
        items.bytes(Headers.anymapItems());
    }

    @Override
    public void append(@Nullable Object value) {
        references.number(write(spec.item(value)), Long.BYTES);
        rows++;
        references.spillIfFull(file);
        items.spillIfFull(itemFile);
    }

    @Override
    public List<Path> finish() {
        if (!symbols.isEmpty()) {
            symbols.save();
        }
        items.finish(itemFile);
        references.finish(file, Headers.anymap(settings.generation(), rows));
        return List.of(file, itemFile);
    }

    /** Writes an item and returns its reference. */
    private long write(QValue value) {
        if (value instanceof QValue.Atom atom) {
            long reference = beginShort(-atom.type().code);
            writeElement(atom.type(), atom.value(), Integer.BYTES);
            return reference;
        }
        if (value instanceof QValue.Primitive primitive) {
            long reference = beginShort(Serializer.PRIMITIVE);
            items.octets(primitive.number());
            return reference;
        }
        if (value instanceof QValue.Text text) {
            byte[] bytes = text.text().getBytes(settings.charset());
            long reference = beginVector(ElementType.CHAR.code, bytes.length, bytes.length <= MAX_SHORT_BYTES);
            items.bytes(bytes);
            return reference;
        }
        if (value instanceof QValue.Elements vector) {
            return writeVector(vector.type(), vector.elements());
        }
        if (value instanceof QValue.Dictionary dictionary) {
            return writeParts(Serializer.DICTIONARY, List.of(dictionary.keys(), dictionary.values())) | COPIED_FLAG;
        }
        if (value instanceof QValue.Table table) {
            QValue names = new QValue.Elements(ElementType.SYMBOL, table.names());
            return writeParts(Serializer.TABLE, List.of(names, new QValue.Items(table.columns()))) | COPIED_FLAG;
        }
        return writeParts(Headers.ANYMAP, ((QValue.Items) value).items());
    }

    private long writeVector(ElementType type, List<?> elements) {
        boolean symbol = type == ElementType.SYMBOL;
        boolean isShort = (long) elements.size() * (symbol ? Integer.BYTES : type.width) <= MAX_SHORT_BYTES;
        long reference = symbol && !isShort
                ? beginLong(Headers.ENUMERATION, elements.size()) | COPIED_FLAG | OWN_SYMBOLS_FLAG
                : beginVector(type.code, elements.size(), isShort);
        elements.forEach(element -> writeElement(type, element, isShort ? Integer.BYTES : Long.BYTES));
        return reference;
    }

    private void writeElement(ElementType type, @Nullable Object element, int indexWidth) {
        if (type == ElementType.SYMBOL) {
            items.number(symbols.indexOf(element == null ? "" : (String) element), indexWidth);
        } else {
            type.write(element, items, settings.charset());
        }
    }

    private long writeParts(int type, List<QValue> parts) {
        long reference = beginLong(type, parts.size());
        long slot = items.size();
        items.padTo(slot + (long) parts.size() * Long.BYTES);
        for (QValue part : parts) {
            items.patch(slot, write(part));
            slot += Long.BYTES;
        }
        return reference;
    }

    private long beginVector(int type, int count, boolean isShort) {
        if (!isShort) {
            return beginLong(type, count);
        }
        long reference = beginShort(type);
        items.octets(count);
        return reference;
    }

    private long beginShort(int type) {
        long reference = (items.size() - Headers.PAGE) | COPIED_FLAG;
        items.octets(SHORT_TYPE_BASE + type);
        return reference;
    }

    private long beginLong(int type, int count) {
        long reference = items.align(2 * Long.BYTES).size() - Headers.PAGE;
        items.octets(0xfb, 0, type, 0).number(1, Integer.BYTES).number(count, Long.BYTES);
        return reference;
    }
}
