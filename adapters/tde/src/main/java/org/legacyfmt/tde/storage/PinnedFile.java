package org.legacyfmt.tde.storage;

import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Function;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;

/** A file as it was when it was opened. It holds nothing open, and a read fails if the file has changed. Thread-safe. */
final class PinnedFile {
    private final FileStamp stamp;
    private final Place place;
    private final boolean settled;

    PinnedFile(Path path, Place place) {
        Instant now = Instant.now();
        this.stamp = FileStamp.of(path);
        this.place = place;
        this.settled = stamp.isSettled(now);
    }

    /** Names the file's contents in cache keys. A stamp is not enough while a second write could leave it the same. */
    Object version() {
        return settled ? stamp : this;
    }

    boolean isCurrent() {
        return settled && stamp.isCurrent();
    }

    /** Opens the file for a read. If the file has changed meanwhile, that is the fault, whatever the read found. */
    <T> T read(Function<DataFile, T> reading) {
        T result;
        try (DataFile file = DataFile.open(stamp.path())) {
            if (!file.stamp().equals(stamp)) {
                throw place.changed();
            }
            result = reading.apply(file);
        } catch (FormatException e) {
            throw stamp.isCurrent() ? e : place.changed();
        }
        if (!stamp.isCurrent()) {
            throw place.changed();
        }
        return result;
    }
}
