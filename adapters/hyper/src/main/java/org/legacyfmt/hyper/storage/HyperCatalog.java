package org.legacyfmt.hyper.storage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.legacyfmt.core.Place;

/** The JSON object that names the schemas and tables. Entries refer to each other by position, so dropped ones stay. */
record HyperCatalog(List<String> schemas, List<CatalogTable> tables) {
    private static final int FIRST_SCHEMA_NUMBER = 32;
    private static final int MAX_BYTES = 32 << 20;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory JSON = JsonFactory.builder()
            // The default pool is thread-local, and would keep our class loader alive.
            .recyclerPool(JsonRecyclerPools.newConcurrentDequePool())
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(200)
                    .maxTokenCount(2_000_000)
                    .build())
            .build();

    static HyperCatalog parse(byte[] json, Place place) {
        JsonNode root = readTree(json, place);
        JsonNode namespaces = root.path("namespaces");
        JsonNode relations = root.path("relations");
        if (!namespaces.isArray() || !relations.isArray()) {
            throw place.damaged("it lacks the list of schemas or of tables");
        }
        Set<String> schemas = new LinkedHashSet<>();
        for (JsonNode namespace : namespaces) {
            if (!isDropped(namespace) && !schemas.add(name(namespace, "a schema", place))) {
                throw place.damaged("it lists the schema " + namespace.path("name") + " twice");
            }
        }
        List<CatalogTable> tables = new ArrayList<>();
        Set<List<String>> names = new HashSet<>();
        for (int number = 0; number < relations.size(); number++) {
            JsonNode relation = relations.get(number);
            if (isDropped(relation)) {
                continue;
            }
            String name = name(relation, "a table", place);
            JsonNode namespace = namespaces.path(relation.path("parent").asInt() - FIRST_SCHEMA_NUMBER);
            String schema = name(namespace, "the schema of table " + name, place);
            if (isDropped(namespace) || !names.add(List.of(schema, name))) {
                throw place.damaged("table " + schema + "." + name + " is listed twice, or in a dropped schema");
            }
            tables.add(new CatalogTable(number, schema, name, relation));
        }
        return new HyperCatalog(List.copyOf(schemas), List.copyOf(tables));
    }

    Optional<CatalogTable> table(int number) {
        return tables.stream().filter(table -> table.number() == number).findFirst();
    }

    static String name(JsonNode entry, String what, Place place) {
        if (!entry.path("name").isTextual()) {
            throw place.damaged(what + " has no name");
        }
        return entry.path("name").asText();
    }

    private static boolean isDropped(JsonNode entry) {
        return entry.path("dropped").asBoolean();
    }

    static JsonNode readTree(byte[] json, Place place) {
        if (json.length > MAX_BYTES) {
            throw place.overLimit("it is " + json.length + " bytes long, and the limit is " + MAX_BYTES);
        }
        try (JsonParser parser = JSON.createParser(json)) {
            return parser.nextToken() == null ? NODES.nullNode() : readNode(parser);
        } catch (StreamConstraintsException e) {
            throw place.overLimit(e.getOriginalMessage());
        } catch (IOException e) {
            throw place.damaged("it is not valid JSON");
        }
    }

    /** Builds the tree without an {@code ObjectMapper}, which takes longer to start than a first query to run. */
    private static JsonNode readNode(JsonParser parser) throws IOException {
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            ObjectNode object = NODES.objectNode();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                object.set(key, readNode(parser));
            }
            return object;
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            ArrayNode array = NODES.arrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(readNode(parser));
            }
            return array;
        }
        return switch (parser.currentToken()) {
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_NUMBER_INT -> NODES.numberNode(parser.getBigIntegerValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            default -> NODES.nullNode();
        };
    }
}
