package org.legacyfmt.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.ibm.icu.text.Collator;
import com.ibm.icu.util.ULocale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/** Compares text under a column's collation, with ICU. */
final class Collations {
    private static final Map<String, Collator> COLLATORS = new ConcurrentHashMap<>();

    private Collations() {}

    /** Bytes that are equal for texts that the collation holds equal, and otherwise in its order. */
    static byte[] key(DataType type, String text) {
        String unpadded = type.kind() == Kind.CHAR ? CharMatcher.is(' ').trimTrailingFrom(text) : text;
        return collator(requireNonNull(type.collation()))
                .getCollationKey(unpadded)
                .toByteArray();
    }

    /** The collator is frozen, which makes it thread-safe. */
    static Collator collator(String tag) {
        return COLLATORS.computeIfAbsent(
                tag, name -> Collator.getInstance(ULocale.forLanguageTag(name)).freeze());
    }
}
