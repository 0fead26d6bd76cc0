package org.legacyfmt.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.legacyfmt.core.UniqueNames;

/** Turns stored names into file names that stay in their folder and apart from each other, on any file system. */
public final class FileNames {
    /** Leaves room within 255 bytes for a number and an extension. */
    private static final int MAX_BYTES = 200;

    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{M}\\p{N} ._()-]|^[ .-]|[ .]\\z");
    private static final Pattern WINDOWS_DEVICE =
            Pattern.compile("(?i)(con|prn|aux|nul|com\\p{N}|lpt\\p{N}) *(\\..*)?");

    private FileNames() {}

    /** Gives each name a safe one, without an extension, that is none of those taken. */
    public static List<String> of(List<String> names, Collection<String> taken) {
        List<String> all = new ArrayList<>(taken);
        names.forEach(name -> all.add(safe(name)));
        return UniqueNames.of(all, FileNames::folded).subList(taken.size(), all.size());
    }

    /** Whether a name from elsewhere stays in its folder. */
    public static boolean isSafe(String name) {
        return !name.isEmpty() && !UNSAFE.matcher(name).find();
    }

    /** As many whole characters as fit in so many bytes of UTF-8. */
    public static String cut(String name, int maxBytes) {
        CharBuffer characters = CharBuffer.wrap(name);
        UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(maxBytes), true);
        return name.substring(0, characters.position());
    }

    private static String safe(String name) {
        String safe = UNSAFE.matcher(cut(name, MAX_BYTES))
                .replaceAll("_")
                .codePoints()
                .mapToObj(codePoint -> spellable(Character.toString(codePoint)))
                .collect(joining());
        return safe.isEmpty() || WINDOWS_DEVICE.matcher(safe).matches() ? "_" + safe : safe;
    }

    /** In a locale that is not UTF-8, Java cannot put every character in a path. */
    private static String spellable(String character) {
        try {
            return character.charAt(0) < 0x80 ? character : Path.of(character).toString();
        } catch (InvalidPathException e) {
            return "_";
        }
    }

    /** macOS and Windows hold names equal that differ in case, and macOS those that differ in composition. */
    private static String folded(String name) {
        return Normalizer.normalize(name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), Normalizer.Form.NFD);
    }
}
