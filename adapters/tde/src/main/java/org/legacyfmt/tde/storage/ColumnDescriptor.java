package org.legacyfmt.tde.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.CollationNames;
import org.legacyfmt.core.type.DataType;

/**
 * A column as the catalog describes it.
 *
 * @param builtin null for text
 * @param hasTokens whether cells are tokens into an array of values or a heap of strings, rather than the values
 * @param cellWidth in bytes
 */
record ColumnDescriptor(
        Column column,
        @Nullable BuiltinType builtin,
        boolean hasTokens,
        int cellWidth,
        CellEncoding encoding,
        PropertyMap properties) {
    /** The precision of a {@code clob}, which stands for no limit. */
    private static final long UNLIMITED = (1 << 30) - 1;

    /** With {@code collated}, text carries its stored collation. */
    static ColumnDescriptor parse(String name, PropertyMap properties, boolean collated) {
        BuiltinType builtin = switch (properties.text("factory")) {
            case "builtin" -> BuiltinType.of(properties);
            case "varchar" -> null;
            default -> throw properties.unsupported(properties.has("type") ? "type" : "factory");
        };
        boolean hasTokens = builtin == null || properties.has("compression");
        if (hasTokens && !properties.text("compression").equals(builtin == null ? "heap" : "array")) {
            throw properties.unsupported("compression");
        }
        String widthKey = hasTokens ? "storagewidth" : "size";
        if (!isWidth(properties.number(widthKey))) {
            throw properties.unsupported(widthKey);
        }
        String nativeType = properties.text("type").replaceFirst(" collate .*", "");
        // The property not-null only records that the writer met no NULL, so every column is nullable.
        Column column = builtin == null
                ? textColumn(name, nativeType, properties, collated)
                : new Column(name, builtin.type(), true, nativeType, "");
        int width = (int) properties.number(widthKey);
        return new ColumnDescriptor(column, builtin, hasTokens, width, CellEncoding.of(properties), properties);
    }

    static boolean isWidth(long bytes) {
        return bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
    }

    DataType type() {
        return column.type();
    }

    Place place() {
        return properties.place();
    }

    boolean mayHoldNulls() {
        return !properties.has("not-null");
    }

    FormatException unexpectedNull() {
        return place().damaged("it holds a NULL, though its properties say that it has none");
    }

    private static Column textColumn(String name, String nativeType, PropertyMap properties, boolean collated) {
        // Refuses the table now if its heap would be refused later.
        HeapFormat.of(properties);
        long precision = properties.number("precision");
        DataType type = DataType.varchar(precision >= UNLIMITED ? 0 : (int) precision);
        String collation = properties.find("collation").orElse("");
        if (CollationNames.isBinary(collation)) {
            return new Column(name, type, true, nativeType, "");
        }
        String tag = collated ? CollationNames.toLanguageTag(collation, properties.place()) : null;
        return new Column(name, type.withCollation(tag), true, nativeType, "collation " + collation);
    }
}
