package org.legacyfmt.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpellingTest {
    @Test
    void aShortNameIsSuggestedOnlyIfItHasSomethingInCommon() {
        assertThat(Spelling.suggestion("id", List.of("c", "xy"))).isEmpty();
        assertThat(Spelling.suggestion("id", List.of("c", "ids"))).contains("ids");
    }
}
