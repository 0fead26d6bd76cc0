package org.legacyfmt.jdbc.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamePatternTest {
    private static final List<String> NAMES = List.of("orders", "Order_Lines", "ORDERS", "other");

    @Test
    void theExactSpellingHidesOnlyItsOwnOtherCases() {
        assertThat(NamePattern.like("order%").select(NAMES, name -> name)).containsExactly("orders", "Order_Lines");
        assertThat(NamePattern.like("oRder%").select(NAMES, name -> name))
                .containsExactly("orders", "Order_Lines", "ORDERS");
        assertThat(NamePattern.like("%").select(NAMES, name -> name)).isEqualTo(NAMES);
    }
}
