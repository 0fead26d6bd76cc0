package org.legacyfmt.hyper.storage;

import java.util.Arrays;
import java.util.Optional;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.LittleEndian;

/**
 * One of the two records at the start of a file, which commits overwrite in turn.
 *
 * @param alone whether the other record is invalid, and so may have been the newer one
 */
record RootRecord(int format, long directoryOffset, long directoryLength, boolean alone) {
    static final int BYTES = 4096;

    private static final byte[] SIGNATURE = {'H', 'y', 'p', 'e', 'r', 8};
    private static final int NEWEST_FORMAT = 4;
    private static final int STRUCTURE_VERSION = 0x08;
    private static final int FORMAT = 0x0A;
    private static final int ENCRYPTED = 0x0C;
    private static final int TRANSACTION = 0x30;
    private static final int DIRECTORY_OFFSET = 0x40;
    private static final int DIRECTORY_LENGTH = 0x48;
    private static final int CHECKSUM = BYTES - Checksum.BYTES;

    /** Picks the valid record with the higher transaction number. */
    static RootRecord choose(byte[] records, Place place) {
        boolean firstValid = isValid(records, 0);
        boolean secondValid = isValid(records, BYTES);
        if (!firstValid && !secondValid) {
            throw place.damaged("neither root record is valid (checksum mismatch)");
        }
        boolean secondIsNewer = Long.compareUnsigned(
                        LittleEndian.s64(records, BYTES + TRANSACTION), LittleEndian.s64(records, TRANSACTION))
                > 0;
        int start = !firstValid || (secondValid && secondIsNewer) ? BYTES : 0;

        int format = LittleEndian.u16(records, start + FORMAT);
        if (format > NEWEST_FORMAT) {
            throw place.unsupported("Hyper format version " + format + "; the newest known is " + NEWEST_FORMAT);
        }
        if (records[start + ENCRYPTED] != 0) {
            throw place.unsupported("it is an encrypted Hyper database");
        }
        return new RootRecord(
                format,
                LittleEndian.s64(records, start + DIRECTORY_OFFSET),
                LittleEndian.s64(records, start + DIRECTORY_LENGTH),
                !firstValid || !secondValid);
    }

    static boolean hasSignature(byte[] bytes, int start) {
        int end = start + SIGNATURE.length;
        return bytes.length >= end && Arrays.equals(bytes, start, end, SIGNATURE, 0, SIGNATURE.length);
    }

    Optional<String> warning(Place place) {
        String name = place.way().isEmpty() ? place.file().toString() : place.file() + " (" + place.way() + ")";
        return alone
                ? Optional.of(name + " has an invalid root record, so what is read may be its previous commit")
                : Optional.empty();
    }

    private static boolean isValid(byte[] records, int start) {
        return hasSignature(records, start)
                && LittleEndian.u16(records, start + STRUCTURE_VERSION) == 1
                && Checksum.forRootRecord().add(records, start, CHECKSUM).value()
                        == LittleEndian.s32(records, start + CHECKSUM);
    }
}
