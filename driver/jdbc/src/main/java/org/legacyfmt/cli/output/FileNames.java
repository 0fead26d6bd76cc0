package org.legacyfmt.cli.output;

import com.google.common.base.Utf8;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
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

    public static List<String> of(List<String> names, String extension) {
        return UniqueNames.of(names.stream().map(FileNames::safe).toList(), FileNames::folded).stream()
                .map(name -> name + extension)
                .toList();
    }

    private static String safe(String name) {
        StringBuilder safe = new StringBuilder();
        for (int codePoint : UNSAFE.matcher(name).replaceAll("_").codePoints().toArray()) {
            if (Utf8.encodedLength(safe) < MAX_BYTES) {
                safe.append(spellable(Character.toString(codePoint)));
            }
        }
        return safe.isEmpty() || WINDOWS_DEVICE.matcher(safe).matches() ? "_" + safe : safe.toString();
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
