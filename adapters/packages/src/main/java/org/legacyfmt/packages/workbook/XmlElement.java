package org.legacyfmt.packages.workbook;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.Map;

/** An element of a workbook's XML. What is absent reads as empty, so that every lookup can fall back. */
record XmlElement(String name, Map<String, String> attributes, List<XmlElement> children, String text) {
    static final XmlElement ABSENT = new XmlElement("", Map.of(), List.of(), "");

    /** The first of these attributes that is not empty. */
    String attribute(String... names) {
        for (String each : names) {
            String value = attributes.getOrDefault(each, "");
            if (!value.isEmpty()) {
                return value;
            }
        }
        return "";
    }

    boolean has(String attribute, String value) {
        return attribute(attribute).equals(value);
    }

    /** The elements at the end of a path of names. */
    List<XmlElement> all(String... path) {
        List<XmlElement> found = List.of(this);
        for (String step : path) {
            found = found.stream()
                    .flatMap(element -> element.children.stream())
                    .filter(child -> child.name.equals(step))
                    .toList();
        }
        return found;
    }

    XmlElement first(String... path) {
        return all(path).stream().findFirst().orElse(ABSENT);
    }

    /** The children of this name, and theirs, and so on: the relations of a join, for one. */
    List<XmlElement> nested(String step) {
        return ImmutableList.copyOf(
                Traverser.<XmlElement>forTree(element -> element.all(step)).depthFirstPreOrder(all(step)));
    }
}
