package org.legacyfmt.function.regex;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.ibm.icu.text.UnicodeSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** The tokens of a regular expression, and the characters that a literal, an escape or a class stands for. */
final class RegexScanner {
    private static final Pattern CODE = Pattern.compile(
            "\\\\(?:x\\{(?<braced>\\p{XDigit}{1,6})}|(?<hex>x\\p{XDigit}{1,2}|u\\p{XDigit}{4}|U00\\p{XDigit}{6})|(?<octal>0[0-7]{0,2}|[1-3][0-7]{2}))");
    private static final Pattern PROPERTY =
            Pattern.compile("\\\\(?<letter>[pP])(?:\\{(?<not>\\^)?(?<name>\\w{1,40})}|(?<short>[A-Z]))");
    private static final Pattern POSIX = Pattern.compile("\\[:(?<not>\\^)?(?<name>[a-z]+):]");
    private static final Pattern BACK_REFERENCE = Pattern.compile("\\\\(?![1-3][0-7]{2})([1-9])");
    private static final Pattern SPACE = Pattern.compile("\\s++|#[^\\n]*+");
    private static final Pattern QUOTATION = Pattern.compile("\\\\Q(?<text>.*?)(?:\\\\E|\\z)|\\\\.", Pattern.DOTALL);
    private static final String CONTROL_LETTERS = "aefnrtv";
    private static final String CONTROLS = "\u0007\u001b\f\n\r\t\u000b";

    /** The first and last character of each range. The named classes are ASCII, as in RE2. */
    private static final ImmutableMap<String, String> CLASSES = ImmutableMap.<String, String>builder()
            .put("alnum", "09AZaz")
            .put("alpha", "AZaz")
            .put("ascii", "\0\u007f")
            .put("blank", "\t\t  ")
            .put("cntrl", "\0\u001f\u007f\u007f")
            .put("digit", "09")
            .put("graph", "!~")
            .put("lower", "az")
            .put("print", " ~")
            .put("punct", "!/:@[`{~")
            .put("space", "\t\r  ")
            .put("upper", "AZ")
            .put("word", "09AZ__az")
            .put("xdigit", "09AFaf")
            .buildOrThrow();

    private final String original;
    private final String pattern;
    private int position;

    RegexScanner(String pattern) {
        this.original = pattern;
        this.pattern = QUOTATION
                .matcher(pattern)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) == null ? found.group() : quote(found.group(1))));
    }

    /** A pattern that matches just this text. */
    static String quote(String text) {
        return text.codePoints().mapToObj(RegexSyntax::code).collect(joining());
    }

    boolean isAtEnd() {
        return position == pattern.length();
    }

    boolean isAt(String token) {
        return pattern.startsWith(token, position);
    }

    boolean isAt(Pattern token) {
        return token.matcher(pattern).region(position, pattern.length()).lookingAt();
    }

    boolean skip(String token) {
        boolean isThere = isAt(token);
        position += isThere ? token.length() : 0;
        return isThere;
    }

    @Nullable
    Matcher take(Pattern token) {
        Matcher matcher = token.matcher(pattern).region(position, pattern.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    void skipSpaceAndComments() {
        Matcher skipped = take(SPACE);
        while (skipped != null) {
            skipped = take(SPACE);
        }
    }

    /** The group that a back-reference here names, or 0 if there is none here. */
    int backReference(int groups) {
        Matcher reference = take(BACK_REFERENCE);
        int group = reference == null ? 0 : Integer.parseInt(reference.group(1));
        if (group > groups) {
            throw invalid("there is no group " + group);
        }
        return group;
    }

    /** Reads a literal, an escape or a class in brackets. */
    UnicodeSet characters(RegexSyntax.Modes modes) {
        if (!skip("[")) {
            return Optional.ofNullable(namedClass(modes)).orElseGet(() -> {
                int character = character();
                return fold(new UnicodeSet(character, character), modes);
            });
        }
        boolean isNegated = skip("^");
        UnicodeSet members = new UnicodeSet();
        do {
            members.addAll(member(modes));
        } while (!skip("]"));
        return isNegated ? members.complement() : members;
    }

    QueryException invalid(String reason) {
        return new QueryException(
                SqlState.INVALID_ARGUMENT, Excerpt.of(original) + " is not a valid regular expression: " + reason);
    }

    QueryException tooLarge() {
        return new QueryException(
                SqlState.OVER_LIMIT, "The regular expression " + Excerpt.of(original) + " is too large");
    }

    private UnicodeSet member(RegexSyntax.Modes modes) {
        Matcher posix = take(POSIX);
        UnicodeSet named = posix == null
                ? namedClass(modes)
                : complete(ascii(posix.group("name")), posix.group("not") != null, modes);
        if (named != null) {
            return named;
        }
        int first = character();
        int last = !isAt("-]") && skip("-") ? character() : first;
        if (last < first) {
            throw invalid("a range runs backwards");
        }
        return fold(new UnicodeSet(first, last), modes);
    }

    private @Nullable UnicodeSet namedClass(RegexSyntax.Modes modes) {
        for (String name : List.of("digit", "space", "word")) {
            String escape = "\\" + name.charAt(0);
            boolean isNegated = skip(Ascii.toUpperCase(escape));
            if (isNegated || skip(escape)) {
                return complete(ascii(name), isNegated, modes);
            }
        }
        Matcher property = take(PROPERTY);
        if (property == null) {
            return null;
        }
        String name = property.group("name") != null ? property.group("name") : property.group("short");
        try {
            return complete(
                    new UnicodeSet().applyPropertyAlias(name, "").removeAllStrings(),
                    property.group("letter").equals("P") != (property.group("not") != null),
                    modes);
        } catch (IllegalArgumentException e) {
            throw invalid("there is no class " + name);
        }
    }

    private int character() {
        Matcher code = take(CODE);
        if (code != null) {
            int character = code.group("octal") != null
                    ? Integer.parseInt(code.group("octal"), 8)
                    : Integer.parseInt(
                            code.group("braced") != null
                                    ? code.group("braced")
                                    : code.group("hex").substring(1),
                            16);
            if (character > Character.MAX_CODE_POINT) {
                throw invalid(code.group() + " is not a character");
            }
            return character;
        }
        boolean isEscaped = skip("\\");
        if (isAtEnd()) {
            throw invalid(isEscaped ? "it ends in a backslash" : "a bracket is not closed");
        }
        int character = pattern.codePointAt(position);
        position += Character.charCount(character);
        if (!isEscaped || character > Ascii.MAX || !Character.isLetterOrDigit(character)) {
            return character;
        }
        int control = CONTROL_LETTERS.indexOf(character);
        if (control < 0) {
            throw invalid("unknown escape \\" + (char) character);
        }
        return CONTROLS.charAt(control);
    }

    private UnicodeSet ascii(String name) {
        String bounds = CLASSES.get(name);
        if (bounds == null) {
            throw invalid("there is no class " + name);
        }
        UnicodeSet members = new UnicodeSet();
        for (int i = 0; i < bounds.length(); i += 2) {
            members.add(bounds.charAt(i), bounds.charAt(i + 1));
        }
        return members;
    }

    private static UnicodeSet complete(UnicodeSet members, boolean isNegated, RegexSyntax.Modes modes) {
        return isNegated ? fold(members, modes).complement() : fold(members, modes);
    }

    private static UnicodeSet fold(UnicodeSet members, RegexSyntax.Modes modes) {
        return modes.ignoresCase()
                ? members.closeOver(UnicodeSet.SIMPLE_CASE_INSENSITIVE).removeAllStrings()
                : members;
    }
}
