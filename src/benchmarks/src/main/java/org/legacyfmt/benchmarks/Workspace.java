package org.legacyfmt.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The folder of generated data for one scale. */
record Workspace(BenchmarkOptions options) {
    interface Generator {
        void writeTo(Path path) throws IOException, SQLException;
    }

    double scale() {
        return options.scale();
    }

    Workspace atScale(double scale) {
        return new Workspace(options.withScale(scale));
    }

    long scaled(long rows) {
        return Math.max(1, Math.round(rows * scale()));
    }

    /** A file or a folder, generated unless it exists. It gets its name only once it is complete. */
    Path data(String name, Generator generator) throws IOException, SQLException {
        Path folder = Path.of(System.getenv("LEGACYFMT_BENCHMARK_DATA"), "scale-" + scale())
                .toAbsolutePath();
        Path path = folder.resolve(name);
        if (Files.notExists(path)) {
            System.err.println("Generating " + path);
            Path staging = Files.createTempDirectory(Files.createDirectories(folder), "unfinished-");
            try {
                generator.writeTo(staging.resolve(name));
                Files.move(staging.resolve(name), path);
            } finally {
                MoreFiles.deleteRecursively(staging, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
        return path;
    }

    /** Tableau's engine locks and may rewrite the files that it opens, so it gets its own. */
    Path copyForHyperd(Path file) throws IOException, SQLException {
        return data("copy-of-" + file.getFileName(), copy -> Files.copy(file, copy));
    }
}
