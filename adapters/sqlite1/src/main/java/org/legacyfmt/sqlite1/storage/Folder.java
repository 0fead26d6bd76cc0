package org.legacyfmt.sqlite1.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Locale.ROOT;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Function;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FilePaths;

/** The table and index files that a folder holds now. Names are only ever looked up here, so none can lead outside. */
public final class Folder {
    private static final String EXTENSION = ".tbl";
    private static final CharMatcher KEPT_IN_FILE_NAMES = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.anyOf("-_."))
            .precomputed();

    private final Path path;
    private final Charset charset;
    private final SetMultimap<String, Path> filesByLowerCaseName = HashMultimap.create();

    public Folder(Path path, Charset charset) {
        this.path = path;
        this.charset = charset;
        FilePaths.list(path, Folder::hasTableExtension).forEach(this::add);
    }

    public static boolean hasTableExtension(Path file) {
        return Ascii.toLowerCase(file.toString()).endsWith(EXTENSION);
    }

    /** Also the engine's temporary tables, which end in {@code .tbl}, and the {@code #name.tbl#} of a VACUUM. */
    public static boolean isEngineFile(Path file) {
        return hasTableExtension(file) || Ascii.toLowerCase(file.toString()).endsWith(EXTENSION + "#");
    }

    public Path path() {
        return path;
    }

    public boolean hasCatalog() {
        return filesByLowerCaseName.containsKey(MasterTable.MASTER_NAME + EXTENSION);
    }

    public boolean holds(Path file) {
        return filesByLowerCaseName.containsEntry(lowerCaseName(file), file);
    }

    /**
     * Finds the file of a table or index, in whatever letter case a backup medium has left it.
     *
     * @param storedName one character for each stored byte
     */
    public FileVersion find(String storedName, Function<Path, FileVersion> versions) {
        String name = KEPT_IN_FILE_NAMES.negate().replaceFrom(Ascii.toLowerCase(storedName), '+') + EXTENSION;
        Path expected = path.resolve(name);
        Set<Path> files = filesByLowerCaseName.get(name);
        if (files.isEmpty() && !isAscii(storedName)) {
            files = filesByLowerCaseName.get(nameInEightBitLocale(storedName));
        }
        if (files.isEmpty()) {
            return FileVersion.absent(expected);
        }
        if (files.size() == 1) {
            return versions.apply(files.iterator().next());
        }
        return files.contains(expected)
                ? versions.apply(expected)
                : FileVersion.failed(
                        expected,
                        FormatException.damaged(path, "several files differ from " + name + " only in letter case"));
    }

    private void add(Path file) {
        String name = lowerCaseName(file);
        filesByLowerCaseName.put(name, file);
        if (!isAscii(name)) {
            // Only a URI shows the bytes of a file name that is not in the platform's encoding.
            String escaped = file.toUri().getRawPath();
            escaped = escaped.substring(escaped.lastIndexOf('/') + 1).replace("+", "%2B");
            filesByLowerCaseName.put(URLDecoder.decode(escaped, charset).toLowerCase(ROOT), file);
        }
    }

    /** The engine asks the C library what a letter is, so under an 8-bit locale it keeps accented ones. */
    private String nameInEightBitLocale(String storedName) {
        String name = new String(storedName.getBytes(ISO_8859_1), charset).toLowerCase(ROOT);
        return KEPT_IN_FILE_NAMES
                        .or(CharMatcher.forPredicate(Character::isLetter))
                        .negate()
                        .replaceFrom(name, '+')
                + EXTENSION;
    }

    private static String lowerCaseName(Path file) {
        return FilePaths.name(file).toLowerCase(ROOT);
    }

    private static boolean isAscii(String text) {
        return CharMatcher.ascii().matchesAllOf(text);
    }
}
