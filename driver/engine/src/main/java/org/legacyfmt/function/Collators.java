package org.legacyfmt.function;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** ICU's collators. Compare by their keys: under some rules only those agree with Tableau's engine. */
public final class Collators {
    private static final Map<String, Collator> PROTOTYPES = new ConcurrentHashMap<>();

    private Collators() {}

    /** A collator for one thread. A shared one would take a lock for every value. */
    public static RuleBasedCollator newCollator(String tag) {
        Collator prototype = PROTOTYPES.computeIfAbsent(
                tag, name -> Collator.getInstance(ULocale.forLanguageTag(name)).freeze());
        return (RuleBasedCollator) prototype.cloneAsThawed();
    }
}
