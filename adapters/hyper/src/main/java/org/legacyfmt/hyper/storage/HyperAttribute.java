package org.legacyfmt.hyper.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.MessageText;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.CollationNames;
import org.legacyfmt.core.type.DataType;

/**
 * A column as the catalog declares it.
 *
 * @param ordered whether its stored bounds and dictionaries are in the order in which filters compare its values
 */
record HyperAttribute(Column column, StoredType stored, boolean ordered) {
    private static final String FAMILY = "family-name";
    private static final int MICROSECONDS = 6;
    private static final int MAX_NARROW_PRECISION = 18;

    static HyperAttribute parse(JsonNode json, int format, ReadOptions options, Place tablePlace) {
        String name = HyperCatalog.name(json, "a column", tablePlace);
        Place place = tablePlace.in("column " + name);
        JsonNode declaration = json.path("type");
        String typeName = declaration.path(0).asText();
        StoredType stored = StoredType.named(typeName).orElseThrow(() -> place.unsupported("the type " + declaration));
        boolean nullable = false;
        List<Integer> modifiers = new ArrayList<>();
        for (int i = 1; i < declaration.size(); i++) {
            JsonNode word = declaration.get(i);
            if (word.canConvertToInt() && word.asInt() >= 0) {
                modifiers.add(word.asInt());
            } else if (word.asText().equals("nullable")) {
                nullable = true;
            } else {
                throw place.unsupported("the type " + declaration);
            }
        }

        DataType type = sqlType(stored, modifiers, options, place);
        String collation = json.path("collate").asText();
        boolean binary = CollationNames.isBinary(collation);
        if (!binary && options.collated() && type.kind().isText()) {
            type = type.withCollation(CollationNames.toLanguageTag(collation, place));
        }
        boolean ordered = switch (stored) {
            // CHAR is ordered without its padding, and a geography by its bytes rather than its text.
            case INTERVAL, CHAR1, CHAR, JSON, GEOGRAPHY -> false;
            case VARCHAR -> type.collation() == null && (binary || format == 0);
            default -> true;
        };
        String nativeType = modifiers.isEmpty()
                ? typeName
                : modifiers.stream().map(String::valueOf).collect(Collectors.joining(",", typeName + "(", ")"));
        String declaredDefault = json.path("default").textValue();
        return new HyperAttribute(
                new Column(name, type, nullable, nativeType, remarks(json, collation, place), false, declaredDefault),
                stored,
                ordered);
    }

    DataType type() {
        return column.type();
    }

    private static String remarks(JsonNode json, String collation, Place place) {
        return MessageText.clauses(
                readable(json.path("description").asText(), place),
                CollationNames.isBinary(collation) ? "" : "collation " + collation);
    }

    /** Tableau's comment on a column is JSON that names the table it came from: {@code {"family-name" : "Orders"}}. */
    private static String readable(String comment, Place place) {
        if (!comment.startsWith("{") || !comment.contains(FAMILY)) {
            return comment;
        }
        try {
            JsonNode json = HyperCatalog.readTree(comment.getBytes(UTF_8), place);
            if (json.size() != 1 || !json.has(FAMILY)) {
                return comment;
            }
            String family = json.path(FAMILY).asText("");
            return family.isEmpty() ? "" : "from " + family;
        } catch (FormatException notTableaus) {
            return comment;
        }
    }

    private static DataType sqlType(StoredType stored, List<Integer> modifiers, ReadOptions options, Place place) {
        int size = modifiers.isEmpty() ? 0 : modifiers.get(0);
        int scale = modifiers.size() < 2 ? 0 : modifiers.get(1);
        return switch (stored) {
            case BOOL -> DataType.BOOLEAN;
            case SMALL_INT -> DataType.SMALLINT;
            case INTEGER -> DataType.INTEGER;
            case BIG_INT, OID -> DataType.BIGINT;
            case NUMERIC -> decimal(size, scale, MAX_NARROW_PRECISION, place);
            case BIG_NUMERIC -> decimal(size, scale, DataType.MAX_DECIMAL_PRECISION, place);
            case FLOAT -> DataType.REAL;
            case DOUBLE -> DataType.DOUBLE;
            case DATE -> DataType.DATE;
            case TIME -> DataType.time(MICROSECONDS);
            case TIMESTAMP -> DataType.timestamp(MICROSECONDS);
            case TIMESTAMP_TZ -> DataType.timestampTz(MICROSECONDS);
            case INTERVAL -> DataType.INTERVAL;
            case UUID -> DataType.UUID;
            case CHAR1 -> DataType.fixedChar(1);
            case CHAR -> size == 0 ? DataType.VARCHAR : DataType.fixedChar(size);
            case VARCHAR -> DataType.varchar(size);
            case JSON -> DataType.JSON;
            case BYTEA -> DataType.VARBINARY;
            case GEOGRAPHY -> options.geographyAsText() ? DataType.GEOGRAPHY : DataType.VARBINARY;
        };
    }

    private static DataType decimal(int precision, int scale, int maxPrecision, Place place) {
        if (precision < 1 || precision > maxPrecision || scale > precision) {
            throw place.unsupported("a numeric of precision " + precision + " and scale " + scale);
        }
        return DataType.decimal(precision, scale);
    }
}
