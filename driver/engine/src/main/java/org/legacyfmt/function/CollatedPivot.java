package org.legacyfmt.function;

import com.ibm.icu.text.CollationKey;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.text.UnicodeSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.vector.BytesVector;

/**
 * One collated text, with which many others are compared. Most differ from it in their first letter, and are placed by a
 * table without being decoded. For one thread.
 */
final class CollatedPivot {
    /** Unicode gives it the greatest primary weight in every collation. */
    private static final char LAST = '\uFFFF';

    private static final Map<String, Map<Character, Span>> SPANS = new ConcurrentHashMap<>();

    /** Primary keys between which those of all texts with one initial lie. */
    private record Span(CollationKey least, CollationKey greatest) {}

    private final SortKeys sortKeys;
    private final RuleBasedCollator primary;
    private final Map<Character, Span> spans;

    /** By first byte: the sign of the comparison with the pivot, or 0 if that byte does not decide it. */
    private final byte[] signs = new byte[1 << Byte.SIZE];

    private String pivot = "";

    CollatedPivot(String collation, String text) {
        sortKeys = new SortKeys(collation);
        primary = Collators.newCollator(collation);
        primary.setStrength(Collator.PRIMARY);
        primary.setCaseLevel(false);
        spans = SPANS.computeIfAbsent(collation, unused -> spansOfInitials(primary));
        moveTo(text);
    }

    void moveTo(String text) {
        pivot = text;
        CollationKey key = primary.getCollationKey(text);
        // A pivot that holds the last character could lie beyond a span, and yet start with its initial.
        int before = text.indexOf(LAST) < 0 ? -1 : 0;
        spans.forEach((initial, span) -> signs[initial] =
                (byte) (span.least().compareTo(key) > 0 ? 1 : span.greatest().compareTo(key) < 0 ? before : 0));
    }

    /** Compares a row that is not NULL with the pivot, as {@link SortKeys#compareRoughly} does. */
    int compareRoughly(BytesVector texts, int row) {
        int start = texts.starts()[row];
        int sign = start == texts.ends()[row] ? 0 : signs[texts.data()[start] & 0xFF];
        return sign != 0 ? sign : sortKeys.compareRoughly(texts.text(row), pivot);
    }

    /** Leaves out what can join the next character, as Czech's c does an h, and a digit does where numbers sort by value. */
    private static Map<Character, Span> spansOfInitials(RuleBasedCollator primary) {
        UnicodeSet initials = new UnicodeSet('A', 'Z').add('a', 'z');
        if (!primary.getNumericCollation()) {
            initials.add('0', '9');
        }
        primary.getTailoredSet().strings().forEach(contraction -> initials.remove(contraction.charAt(0)));
        Map<Character, Span> spans = new HashMap<>();
        for (String initial : initials) {
            spans.put(
                    initial.charAt(0),
                    new Span(primary.getCollationKey(initial), primary.getCollationKey(initial + LAST)));
        }
        return spans;
    }
}
