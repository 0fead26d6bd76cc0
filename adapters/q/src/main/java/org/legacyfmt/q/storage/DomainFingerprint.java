package org.legacyfmt.q.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.zip.CRC32C;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;

/**
 * A checksum of the two ends of a domain's file, which tells an append from a rewrite without reading all of it. A
 * running q appends symbols all day, which does no harm, whereas a domain that is written anew changes what every index
 * means.
 *
 * @param settled whether any later write must change the stamp
 */
record DomainFingerprint(FileStamp stamp, boolean settled, long checksum) {
    private static final int SAMPLE_BYTES = 16 * 1024;

    static DomainFingerprint of(Path path) {
        Instant now = Instant.now();
        try (DataFile file = DataFile.open(path)) {
            return new DomainFingerprint(file.stamp(), file.stamp().isSettled(now), checksum(file, file.size()));
        }
    }

    boolean isCurrent() {
        return settled && stamp.isCurrent();
    }

    /** Fails unless the file still starts with the bytes that it had. */
    void checkOnlyAppended() {
        if (isCurrent()) {
            return;
        }
        if (Files.exists(stamp.path())) {
            try (DataFile file = DataFile.open(stamp.path())) {
                if (file.size() >= stamp.size() && checksum(file, stamp.size()) == checksum) {
                    return;
                }
            }
        }
        throw FormatException.changed(stamp.path());
    }

    /** Leaves out the header, whose count an append may rewrite. */
    private static long checksum(DataFile file, long end) {
        long start = Math.min(end, Symbols.HEADER);
        long length = Math.min(end - start, SAMPLE_BYTES);
        CRC32C checksum = new CRC32C();
        checksum.update(file.readBytes(start, length, "the first symbols"));
        checksum.update(file.readBytes(end - length, length, "the last symbols"));
        return checksum.getValue();
    }
}
