package org.legacyfmt.function;

import com.google.common.primitives.Bytes;
import com.ibm.icu.text.CollationElementIterator;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.text.RuleBasedCollator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The sort keys of one collation: bytes whose unsigned order is the order of Tableau's engine. For one thread.
 *
 * <p>These are ICU's keys, except where accents are ignored and case is not. The engine's case level gives small letters
 * no weight at all, so that {@code Ab} equals {@code aB}, and that level is built here from the collation elements.
 */
final class SortKeys {
    private static final int CASE_BITS = 0xC0;

    private final RuleBasedCollator collator;
    private final @Nullable CollationElementIterator caseLevel;
    private final int caseFlip;

    /** ICU's direct comparison contradicts its keys where digits, symbols or punctuation have been moved. */
    private final boolean needsKeys;

    private final RawCollationKey key = new RawCollationKey();

    SortKeys(String collation) {
        collator = Collators.newCollator(collation);
        needsKeys = Arrays.stream(collator.getReorderCodes()).anyMatch(code -> code >= Collator.ReorderCodes.FIRST);
        caseFlip = collator.isUpperCaseFirst() ? CASE_BITS : 0;
        if (collator.getStrength() == Collator.PRIMARY && collator.isCaseLevel()) {
            collator.setCaseLevel(false);
            caseLevel = collator.getCollationElementIterator("");
        } else {
            caseLevel = null;
        }
    }

    byte[] of(String text) {
        collator.getRawCollationKey(text, key);
        if (caseLevel != null) {
            caseLevel.setText(text);
            appendCases(caseLevel);
        }
        return Arrays.copyOf(key.bytes, key.size);
    }

    /** Compares without making keys, and so stops at the first difference. Texts that tie may still have different keys. */
    int compareRoughly(String left, String right) {
        return needsKeys ? Arrays.compareUnsigned(of(left), of(right)) : collator.compare(left, right);
    }

    private void appendCases(CollationElementIterator elements) {
        for (int element = elements.next(); element != CollationElementIterator.NULLORDER; element = elements.next()) {
            if ((element & CASE_BITS) != 0 && CollationElementIterator.primaryOrder(element) != 0) {
                key.bytes = Bytes.ensureCapacity(key.bytes, key.size + 1, key.size);
                key.bytes[key.size++] = (byte) ((element & CASE_BITS) ^ caseFlip);
            }
        }
    }
}
