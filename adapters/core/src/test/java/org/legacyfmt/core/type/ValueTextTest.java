package org.legacyfmt.core.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueTextTest {
    @Test
    void negativeDurationsShowDownToTheLeast() {
        assertThat(Stream.of(Duration.ofNanos(-1), Duration.ofSeconds(-61), Duration.ofSeconds(Long.MIN_VALUE)))
                .map(length -> ValueText.format(DataType.DURATION, length))
                .containsExactly("-00:00:00.000000001", "-00:01:01", "-2562047788015215:30:08");
    }
}
