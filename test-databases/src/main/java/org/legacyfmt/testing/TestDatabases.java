package org.legacyfmt.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Finds the databases that are kept in {@code test-databases/}. */
public final class TestDatabases {
    private TestDatabases() {}

    /** The project's root folder, which the build passes to every test. */
    public static Path projectRoot() {
        return Path.of(System.getProperty("legacyfmt.root", "")).toAbsolutePath();
    }

    /** A database by its path below {@code test-databases/}, such as {@code sqlite1/shop}. */
    public static Path path(String name) {
        return projectRoot().resolve("test-databases").resolve(name);
    }

    /** Copies a database into a folder, for a test that changes it, and returns the copy. */
    public static Path copy(String name, Path folder) {
        Path source = path(name);
        Path target = folder.resolve(source.getFileName().toString());
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(source.relativize(file).toString()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return target;
    }
}
