package org.legacyfmt.function;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** ICU's collators. Compare sort keys, not strings: under some tailorings only the keys agree with Tableau's engine. */
public final class Collators {
    /**
     * ICU now counts ā, ē, ī, ō, ū and y as letters of their own. The engine takes them for variants, as ICU used to.
     */
    private static final String LATVIAN = "&[before 1]D<č<<<Č &[before 1]H<ģ<<<Ģ &I<<y<<<Y &[before 1]L<ķ<<<Ķ"
            + " &[before 1]M<ļ<<<Ļ &[before 1]O<ņ<<<Ņ &[before 1]S<ŗ<<<Ŗ &[before 1]T<š<<<Š &[before 1]Ʒ<ž<<<Ž";

    private static final Map<String, Collator> PROTOTYPES = new ConcurrentHashMap<>();

    private Collators() {}

    /** A collator for one thread. A shared one would take a lock for every value. */
    public static RuleBasedCollator newCollator(String tag) {
        return (RuleBasedCollator)
                PROTOTYPES.computeIfAbsent(tag, Collators::load).cloneAsThawed();
    }

    private static Collator load(String tag) {
        ULocale locale = ULocale.forLanguageTag(tag);
        RuleBasedCollator collator = (RuleBasedCollator) Collator.getInstance(locale);
        if (locale.getLanguage().equals("lv")) {
            collator = withRules(LATVIAN, collator);
        }
        // ICU ignores spaces and punctuation in Thai, which would make 15 equal 1.5. The engine never does.
        collator.setAlternateHandlingShifted(false);
        return collator.freeze();
    }

    private static RuleBasedCollator withRules(String rules, RuleBasedCollator settings) {
        try {
            RuleBasedCollator collator = new RuleBasedCollator(rules);
            collator.setStrength(settings.getStrength());
            collator.setCaseLevel(settings.isCaseLevel());
            return collator;
        } catch (Exception e) {
            throw new IllegalStateException("ICU refuses the collation rules " + rules, e);
        }
    }
}
