package org.legacyfmt.sqlite1;

import com.google.common.base.Ascii;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.ForeignData;
import org.legacyfmt.sqlite1.storage.FileVersion;
import org.legacyfmt.sqlite1.storage.Folder;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** Finds the files that hold records although the catalogue does not list them, as when it is older than they are. */
final class UnlistedFiles {
    private UnlistedFiles() {}

    static List<Unread> find(Folder folder, List<StoredFile> listed, Function<FileVersion, StoredFile> opener) {
        Set<Path> read = listed.stream()
                .filter(file -> !file.version().isAbsent())
                .map(StoredFile::path)
                .collect(Collectors.toSet());
        Set<String> readNames = read.stream().map(UnlistedFiles::lowerCaseName).collect(Collectors.toSet());
        List<Unread> unread = new ArrayList<>();
        for (Path path : FilePaths.list(folder.path(), Folder::isEngineFile)) {
            if (read.contains(path) || !Files.isRegularFile(path) || isLeftOver(lowerCaseName(path), readNames)) {
                continue;
            }
            try (StoredFile file = opener.apply(FileVersion.current(path, null))) {
                if (mayHoldRecords(file)) {
                    unread.add(new Unread(
                            path,
                            file.version().size(),
                            "sqlite_master does not list it",
                            "copy it to a folder of its own to read its records as bytes"));
                }
            }
        }
        return unread;
    }

    /** A query's temporary table is litter, and so is the copy that a VACUUM was making of a file that is still there. */
    private static boolean isLeftOver(String name, Set<String> readNames) {
        return name.startsWith("#")
                ? readNames.contains(name.substring(1, name.length() - 1))
                : name.startsWith("_temp_table_") || ForeignData.isLitter(name);
    }

    private static boolean mayHoldRecords(StoredFile file) {
        try {
            return file.recordCount() > 0;
        } catch (FormatException unknown) {
            return file.version().size() > 0;
        }
    }

    private static String lowerCaseName(Path file) {
        return Ascii.toLowerCase(FilePaths.name(file));
    }
}
