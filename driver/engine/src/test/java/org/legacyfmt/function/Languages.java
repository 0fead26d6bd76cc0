package org.legacyfmt.function;

import com.ibm.icu.text.Collator;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.stream.Stream;

/** The languages that ICU can collate. */
public final class Languages {
    private Languages() {}

    /** The given collations, and then that of each language. */
    public static List<String> allAfter(String... collations) {
        Stream<String> languages = Stream.of(Collator.getAvailableULocales())
                .filter(locale -> locale.getCountry().isEmpty())
                .map(ULocale::toLanguageTag);
        return Stream.concat(Stream.of(collations), languages).toList();
    }
}
