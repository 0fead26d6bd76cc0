package org.legacyfmt.core.type;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.legacyfmt.core.Place;

/**
 * Turns Tableau's collation names into BCP 47 tags for ICU. A name is a locale and then flags, in any letter case, as in
 * {@code en_US_CI_AI}. The engine takes CI, CS, AI and AS as flags even where they could be countries, and the last wins.
 */
public final class CollationNames {
    private static final Set<String> BINARY = Set.of("", "binary", "c", "posix");
    private static final Pattern NAME = Pattern.compile("(root|[a-z]{2,3})(_[a-z0-9]{2,8}){0,8}");
    private static final Pattern SCRIPT = Pattern.compile("[a-z]{4}");
    private static final Pattern REGION = Pattern.compile("[a-z]{2}|[0-9]{3}");

    private CollationNames() {}

    public static boolean isBinary(String name) {
        return BINARY.contains(name.toLowerCase(Locale.ROOT));
    }

    public static String toLanguageTag(String name, Place place) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        if (!NAME.matcher(lowerCase).matches()) {
            throw place.unsupported("the collation " + name + "; collation=binary compares by code point instead");
        }
        List<String> parts = Splitter.on('_').splitToList(lowerCase);
        Locale.Builder locale = new Locale.Builder().setLanguage(parts.get(0).equals("root") ? "" : parts.get(0));
        boolean ignoresCase = false;
        boolean ignoresAccents = false;
        boolean hasRegion = false;
        for (String part : parts.subList(1, parts.size())) {
            switch (part) {
                case "ci", "cs" -> ignoresCase = part.equals("ci");
                case "ai", "as" -> ignoresAccents = part.equals("ai");
                case "posix" -> locale.setUnicodeLocaleKeyword("va", "posix");
                // JIS X 4061 tells hiragana from katakana, which ICU does at the fourth level.
                case "jis" -> locale.setUnicodeLocaleKeyword("ks", "level4");
                default -> {
                    if (SCRIPT.matcher(part).matches()) {
                        locale.setScript(part);
                    } else if (!hasRegion && REGION.matcher(part).matches()) {
                        locale.setRegion(part);
                        hasRegion = true;
                    }
                }
            }
        }
        // ICU would put a locale's own script first, but the engine keeps scripts in the same order for every locale.
        locale.setUnicodeLocaleKeyword("kr", "zzzz");
        if (ignoresAccents) {
            locale.setUnicodeLocaleKeyword("ks", "level1");
            if (!ignoresCase) {
                locale.setUnicodeLocaleKeyword("kc", "true");
            }
        } else if (ignoresCase) {
            locale.setUnicodeLocaleKeyword("ks", "level2");
        }
        return locale.build().toLanguageTag();
    }
}
