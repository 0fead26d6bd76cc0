package org.legacyfmt.sqlite1.typing;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueReadersTest {
    private static final String CHARACTERS = "0000123456789.-+e: T";

    @Test
    void agreeWithTheJdkOnMutatedValues() {
        Random random = new Random(17);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(ValueTextFuzzer.SEEDS.get(i % ValueTextFuzzer.SEEDS.size()));
            for (int edits = random.nextInt(4); edits >= 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                text.replace(at, at + random.nextInt(2), "" + CHARACTERS.charAt(random.nextInt(CHARACTERS.length())));
            }

            assertThatNoException()
                    .isThrownBy(() ->
                            ValueTextFuzzer.fuzzerTestOneInput(text.toString().getBytes(US_ASCII)));
        }
    }
}
