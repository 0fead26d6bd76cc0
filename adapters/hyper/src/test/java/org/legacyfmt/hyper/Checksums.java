package org.legacyfmt.hyper;

import static org.legacyfmt.testing.hyper.HyperContainer.ROOT_BYTES;
import static org.legacyfmt.testing.hyper.HyperContainer.SLOT_BYTES;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.legacyfmt.testing.hyper.HyperContainer;

/** Makes the checksums of a changed file right again, so that the change reaches the decoders. */
final class Checksums {
    private static final int MAX_SLOTS = 1024;

    private Checksums() {}

    static void sealRoot(byte[] file, int root) {
        seal(file, 0, root, ROOT_BYTES - Integer.BYTES);
    }

    /** Repairs both root records, their directories and every object, as far as they lie within the file. */
    static void repair(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        for (int root = 0; root <= ROOT_BYTES && root + ROOT_BYTES <= file.length; root += ROOT_BYTES) {
            int format = bytes.getShort(root + 0x0A);
            long directory = bytes.getLong(root + 0x40);
            long length = bytes.getLong(root + 0x48);
            if (fits(file, directory, length)) {
                for (int slot = 0; slot < Math.min((length - Long.BYTES) / SLOT_BYTES, MAX_SLOTS); slot++) {
                    int at = (int) directory + Long.BYTES + slot * SLOT_BYTES;
                    if (file[at + 40] == 1) {
                        seal(file, format, bytes.getLong(at + 24), bytes.getLong(at + 16));
                    }
                }
                seal(file, format, directory, length);
            }
            sealRoot(file, root);
        }
    }

    private static void seal(byte[] file, int format, long offset, long length) {
        if (fits(file, offset, length)) {
            int end = (int) (offset + length);
            ByteBuffer.wrap(file)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(end, HyperContainer.checksum(format, file, (int) offset, end));
        }
    }

    private static boolean fits(byte[] file, long offset, long length) {
        return offset >= 0 && length >= 0 && length <= file.length - Integer.BYTES - offset;
    }
}
