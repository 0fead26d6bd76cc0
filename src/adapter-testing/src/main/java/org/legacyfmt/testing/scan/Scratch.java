package org.legacyfmt.testing.scan;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder for one try of a property, which JUnit's {@code @TempDir} does not serve. */
public record Scratch(Path path) implements AutoCloseable {
    public Scratch() throws IOException {
        this(Files.createTempDirectory("scratch-"));
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
