package org.legacyfmt.packages.storage;

import com.google.common.base.Splitter;
import java.text.Normalizer;
import java.util.List;

/**
 * A file in a zip. Members of two states of a zip are equal if their content is.
 *
 * @param name with {@code /} between folders, in Unicode's composed form
 * @param listedName as the zip standard reads the name, which garbles UTF-8 that is not marked as such
 * @param bytes its size once unpacked
 */
public record ZipMember(String name, String listedName, long bytes, long checksum) {
    /** The name without its folders. */
    public String fileName() {
        return lastPart(name);
    }

    public String listedFileName() {
        return lastPart(listedName);
    }

    /** The folders of the name with a {@code /} after each, or nothing. */
    public String folder() {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    public List<String> nameParts() {
        return Splitter.on('/').splitToList(name);
    }

    /** Windows writes backslashes, and macOS writes accents as characters of their own. SQL cannot spell a NUL. */
    public static String normalise(String name) {
        return Normalizer.normalize(name.replace('\\', '/').replace('\0', '\uFFFD'), Normalizer.Form.NFC);
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
