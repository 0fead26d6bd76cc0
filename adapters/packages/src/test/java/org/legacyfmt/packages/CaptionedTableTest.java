package org.legacyfmt.packages;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;

class CaptionedTableTest {
    /** A method that the contract gains would otherwise give its default for every packaged extract. */
    @Test
    void passesOnEveryMethodOfTheContract() {
        assertThat(methods(CaptionedTable.class)).containsAll(methods(FormatTable.class));
        assertThat(methods(CaptionedSchema.class)).containsAll(methods(FormatSchema.class));
    }

    private static List<String> methods(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> !method.isSynthetic()
                        && (method.getModifiers() & (Modifier.FINAL | Modifier.STATIC | Modifier.PRIVATE)) == 0)
                .map(Method::getName)
                .toList();
    }
}
