package org.legacyfmt.function.text;

import com.ibm.icu.text.CollationElementIterator;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import java.util.Arrays;

/**
 * Text as the weights that its collation looks at, which is how Tableau's engine searches it. A match starts and ends
 * between characters, so {@code f} is not found in the ligature U+FB01, but {@code fi} is.
 */
final class CollatedText {
    private static final int CONTINUATION = 0xC0;
    private static final int CASE_BITS = 0xC0;
    private static final int INSIDE = -1;

    private final CollationElements elements;
    private final int mask;
    private final int letterMask;
    private int[] weights = new int[16];
    private boolean[] startsLetter = new boolean[16];
    /** For each weight, the offset of the character that it starts, or {@link #INSIDE}. */
    private int[] starts = new int[16];
    /** For each weight, the offset after its character and any accents. */
    private int[] ends = new int[16];

    private int size;

    /** How much of the text has been read. */
    private int offset;

    CollatedText(CollationElements elements, String text) {
        RuleBasedCollator collator = elements.collator();
        int strength = collator.getStrength();
        this.elements = elements;
        this.mask = strength == Collator.PRIMARY ? 0xFFFF_0000 : strength == Collator.SECONDARY ? 0xFFFF_FF00 : -1;
        this.letterMask = mask | (collator.isCaseLevel() ? CASE_BITS : 0);
        setText(text);
    }

    void setText(String text) {
        size = 0;
        offset = 0;
        elements.forEach(text, this::addElement);
    }

    int size() {
        return size;
    }

    /** The offset in the text of the character whose weights start here. */
    int startOffset(int position) {
        return Math.max(0, starts[position]);
    }

    /** The offset in the text after the character whose weights end here. */
    int endOffset(int position) {
        return ends[position - 1];
    }

    /** The position after one letter and its accents. */
    int skipLetter(int position) {
        int next = position + 1;
        while (next < size && !startsLetter[next]) {
            next++;
        }
        return next;
    }

    boolean hasAt(int position, CollatedText part) {
        int end = position + part.size;
        return part.size == 0
                || (end <= size
                        && Arrays.equals(weights, position, end, part.weights, 0, part.size)
                        && isBoundary(position)
                        && isBoundary(end));
    }

    int indexOf(CollatedText part, int from) {
        for (int position = from; position + part.size <= size; position++) {
            if (hasAt(position, part)) {
                return position;
            }
        }
        return -1;
    }

    private boolean isBoundary(int position) {
        return position == 0 || position == size || starts[position] != INSIDE;
    }

    private void addElement(int element, int end) {
        boolean isLetter =
                CollationElementIterator.primaryOrder(element) != 0 && (element & CONTINUATION) != CONTINUATION;
        int weight = element & (isLetter ? letterMask : mask);
        if (weight != 0) {
            add(weight, isLetter, isLetter && end > offset ? offset : INSIDE, end);
        } else if (element != 0 && size > 0) {
            ends[size - 1] = end;
        }
        offset = end;
    }

    private void add(int weight, boolean isLetter, int start, int end) {
        if (size == weights.length) {
            weights = Arrays.copyOf(weights, 2 * size);
            startsLetter = Arrays.copyOf(startsLetter, 2 * size);
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
        }
        weights[size] = weight;
        startsLetter[size] = isLetter;
        starts[size] = start;
        ends[size++] = end;
    }
}
