package org.legacyfmt.sqlite1;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class Sqlite1NamesTest {
    @Test
    void anEmptyNameTakesNoRealOne() {
        assertThat(Sqlite1Names.distinct(List.of("", "column_1"), "column")).containsExactly("column_1_2", "column_1");
    }
}
