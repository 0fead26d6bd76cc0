package org.legacyfmt.testing;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds what the driver may have left behind: open files, threads, and changes to a database. */
public final class Leftovers {
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    private Leftovers() {}

    /** Only Linux lists a process's open files. */
    public static boolean canListOpenFiles() {
        return Files.isDirectory(DESCRIPTORS);
    }

    /** The files at or below a path that this process has open. */
    public static List<Path> openFiles(Path below) throws IOException {
        Path real = below.toRealPath();
        List<Path> open = new ArrayList<>();
        for (Path descriptor : list(DESCRIPTORS)) {
            // The listing's own descriptor is closed by now, and others may be at any moment.
            Path target = descriptor.toFile().getCanonicalFile().toPath();
            if (target.startsWith(real)) {
                open.add(target);
            }
        }
        return open;
    }

    /** The names of the driver's live threads. */
    public static List<String> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("legacyfmt"))
                .toList();
    }

    public static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    /** The time of each file and folder at or below a path, and the digest of each file. */
    public static Map<Path, String> fingerprint(Path root) throws IOException {
        Map<Path, String> prints = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                Object content = Files.isDirectory(path)
                        ? "folder"
                        : MoreFiles.asByteSource(path).hash(Hashing.sha256());
                prints.put(path, Files.getLastModifiedTime(path) + " " + content);
            }
        }
        return prints;
    }
}
