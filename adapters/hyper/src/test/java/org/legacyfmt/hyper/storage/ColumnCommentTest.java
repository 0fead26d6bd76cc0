package org.legacyfmt.hyper.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.Place;

class ColumnCommentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"family-name" : "Caf\\u00e9 Orders"} | from Café Orders
            {"family-name" : ""}                  | ''
            {"family-name" : "a", "b" : 1}        | {"family-name" : "a", "b" : 1}
            {family-name, they say                | {family-name, they say
            """)
    void tableausOwnCommentIsPutIntoWords(String comment, String remarks) {
        ObjectNode column =
                JsonNodeFactory.instance.objectNode().put("name", "x").put("description", comment);
        column.putArray("type").add("Integer");

        assertThat(HyperAttribute.parse(column, 2, new ReadOptions(true, true), Place.of(Path.of("a")))
                        .column()
                        .remarks())
                .isEqualTo(remarks);
    }
}
