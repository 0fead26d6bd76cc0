package org.legacyfmt.function.text;

import com.ibm.icu.text.CollationElementIterator;
import com.ibm.icu.text.RuleBasedCollator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.legacyfmt.function.Collators;

/** The collation elements of texts. Those of Latin characters that no neighbour changes come from a table. For one thread. */
final class CollationElements {
    /** Latin letters end here, well before the combining marks. */
    private static final char TABLE_END = '\u0250';

    /** Every collation weighs it differently after an l. */
    private static final char MIDDLE_DOT = '\u00B7';

    private static final Map<String, int[][]> TABLES = new ConcurrentHashMap<>();

    interface Listener {
        /** Takes an element, and the offset in the text after the characters that have been read. */
        void accept(int element, int end);
    }

    private final RuleBasedCollator collator;
    private final CollationElementIterator iterator;
    private final int[][] table;

    CollationElements(String collation) {
        collator = Collators.newCollator(collation);
        iterator = collator.getCollationElementIterator("");
        table = TABLES.computeIfAbsent(collation, unused -> tabulate());
    }

    RuleBasedCollator collator() {
        return collator;
    }

    void forEach(String text, Listener listener) {
        if (!isTabulated(text)) {
            iterate(text, listener);
            return;
        }
        for (int at = 0; at < text.length(); at++) {
            for (int element : table[text.charAt(at)]) {
                listener.accept(element, at + 1);
            }
        }
    }

    /** Asks ICU, whatever the text. */
    void iterate(String text, Listener listener) {
        iterator.setText(text);
        for (int next = iterator.next(); next != CollationElementIterator.NULLORDER; next = iterator.next()) {
            listener.accept(next, iterator.getOffset());
        }
    }

    private boolean isTabulated(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= TABLE_END || table[text.charAt(at)].length == 0) {
                return false;
            }
        }
        return true;
    }

    /** A character whose elements can depend on its neighbours gets none. */
    private int[][] tabulate() {
        StringBuilder dependent = new StringBuilder().append(MIDDLE_DOT);
        if (collator.getNumericCollation()) {
            dependent.append("0123456789");
        }
        collator.getTailoredSet().strings().stream()
                .filter(contraction -> contraction.chars().allMatch(character -> character < TABLE_END))
                .forEach(dependent::append);
        int[][] elements = new int[TABLE_END][];
        for (char character = 0; character < TABLE_END; character++) {
            String text = String.valueOf(character);
            IntStream.Builder found = IntStream.builder();
            if (dependent.indexOf(text) < 0) {
                iterate(text, (element, end) -> found.add(element));
            }
            elements[character] = found.build().toArray();
        }
        return elements;
    }
}
