package org.legacyfmt.packages.workbook;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.Place;
import org.legacyfmt.packages.storage.ZipMember;

/** Parses the JSON of a Tableau Prep flow, and gives its inputs the shape of a workbook's data sources. */
final class FlowParser {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            // The default pool lives in threads, and would keep the driver's class loader alive.
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(16 << 20)
                    .maxTokenCount(1_000_000)
                    .maxNestingDepth(200)
                    .build())
            .build());

    private FlowParser() {}

    static List<XmlElement> parse(InputStream input, Place place) {
        JsonNode flow;
        try {
            flow = JSON.readTree(input);
            // The member's checksum is tested at its end.
            input.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            String cause = e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage();
            throw place.damaged("its JSON is broken (" + cause + ")");
        }
        ListMultimap<String, String> inputNames = ArrayListMultimap.create();
        for (JsonNode node : flow.path("nodes")) {
            inputNames.put(node.path("connectionId").asText(), node.path("name").asText(""));
        }
        return flow.path("connections").properties().stream()
                .map(each -> source(each.getKey(), each.getValue(), inputNames.get(each.getKey())))
                .toList();
    }

    /** A connection that feeds one input step goes by that step's name. A packaged file lies in {@code Data/<id>/}. */
    private static XmlElement source(String id, JsonNode connection, List<String> inputNames) {
        Map<String, String> attributes = new HashMap<>();
        connection
                .path("connectionAttributes")
                .properties()
                .forEach(each -> attributes.put(each.getKey(), each.getValue().asText("")));
        if (connection.path("isPackaged").asBoolean()) {
            attributes.remove("directory");
            for (String key : List.of("dbname", "filename")) {
                attributes.computeIfPresent(key, (same, file) -> {
                    String path = ZipMember.normalise(file);
                    return "Data/" + id + "/" + path.substring(path.lastIndexOf('/') + 1);
                });
            }
        }
        return new XmlElement(
                "datasource",
                Map.of(
                        "name",
                        connection.path("name").asText(id),
                        "caption",
                        inputNames.size() == 1 ? inputNames.get(0) : ""),
                List.of(new XmlElement("connection", attributes, List.of(), "")),
                "");
    }
}
