package org.legacyfmt.function;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.VectorBuilder;

class CollatedPivotTest {
    /** Letters, and what some language or other joins to them. */
    private static final List<String> PIECES = List.of(
            "a", "A", "c", "d", "e", "h", "i", "I", "j", "l", "n", "o", "s", "u", "v", "w", "y", "z", "Z", "0", "1",
            "9", " ", "-", "'", "\u0000", "\u0308", "\u030A", "\u030C", "·", "å", "ß", "ch", "dzs", "aa", "я", "中",
            "\uFFFF", "😀");

    @Test
    void anInitialPlacesATextAsItsSortKeyDoesInEveryLanguage() {
        List<String> collations = Languages.allAfter(
                "und-u-kn",
                "und-u-kc-ks-level1",
                "de-u-co-phonebk",
                "es-u-co-trad",
                "en-u-kr-latn-digit",
                "en-u-kr-latn-punct",
                "en-u-kr-cyrl-hani",
                "en-u-kr-zzzz-latn",
                "da-u-kf-lower",
                "fr-u-kb-kk",
                "sv-u-ks-identic");
        Random random = new Random(1);
        for (String collation : collations) {
            List<String> words = Stream.generate(() -> random.ints(random.nextInt(4), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .collect(joining()))
                    .limit(400)
                    .toList();
            assertThat(misplaced(collation, words)).as(collation).isEmpty();
        }
    }

    private static List<String> misplaced(String collation, List<String> words) {
        VectorBuilder builder = new VectorBuilder(DataType.VARCHAR, words.size());
        words.forEach(builder::append);
        BytesVector texts = (BytesVector) builder.build();
        List<byte[]> keys = words.stream().map(new SortKeys(collation)::of).toList();
        CollatedPivot pivot = new CollatedPivot(collation, "");
        List<String> misplaced = new ArrayList<>();
        for (int chosen = 0; chosen < words.size() / 4; chosen++) {
            pivot.moveTo(words.get(chosen));
            for (int row = 0; row < words.size(); row++) {
                int order = Integer.signum(pivot.compareRoughly(texts, row));
                if (order != 0 && order != Integer.signum(Arrays.compareUnsigned(keys.get(row), keys.get(chosen)))) {
                    misplaced.add(words.get(row) + " against " + words.get(chosen));
                }
            }
        }
        return misplaced;
    }
}
