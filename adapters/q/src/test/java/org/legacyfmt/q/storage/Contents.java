package org.legacyfmt.q.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.io.FileStamp;

/** Lets tests see what a file holds once it is expanded. */
public final class Contents {
    private Contents() {}

    public static byte[] of(Path path) {
        try (QFile file =
                QFile.open(FileStamp.of(path), ReadContext.beginningNow(Cache.NONE, UTF_8, Cancellation.NEVER))) {
            return file.copy(0, Math.toIntExact(file.size()));
        }
    }
}
