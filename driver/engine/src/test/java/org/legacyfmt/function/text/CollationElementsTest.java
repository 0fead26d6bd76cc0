package org.legacyfmt.function.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.function.Languages;

class CollationElementsTest {
    /** What some language or other reads as one letter. */
    private static final List<String> CONTRACTIONS =
            List.of("ch", "dzs", "dž", "aa", "Aa", "lj", "l·", "ŀ", "ng", "ll", "gb", "c'h", "ij", "10", "a\u030A");

    @Test
    void theTableGivesTheElementsThatIcuDoesInEveryLanguage() {
        List<String> collations = Languages.allAfter("und-u-kn", "de-u-co-phonebk", "es-u-co-trad", "vi-u-kk");
        Random random = new Random(1);
        for (String collation : collations) {
            CollationElements elements = new CollationElements(collation);
            for (int round = 0; round < 500; round++) {
                String text = Stream.generate(() -> piece(random)).limit(3).collect(joining());
                List<List<Integer>> found = new ArrayList<>();
                List<List<Integer>> expected = new ArrayList<>();
                elements.forEach(text, (element, end) -> found.add(List.of(element, end)));
                elements.iterate(text, (element, end) -> expected.add(List.of(element, end)));
                assertThat(found).as("%s in %s", text, collation).isEqualTo(expected);
            }
        }
    }

    private static String piece(Random random) {
        return random.nextInt(4) == 0
                ? CONTRACTIONS.get(random.nextInt(CONTRACTIONS.size()))
                : Character.toString(random.nextInt(random.nextBoolean() ? 0x80 : 0x260));
    }
}
