package org.legacyfmt.packages.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;

/**
 * The bytes of a member, checked at their end against the size and checksum that the zip records. It fails only with a
 * {@link FormatException} or by cancellation, so that a caller's {@link IOException} is always of its own output.
 */
public final class MemberInput extends InputStream {
    private final InputStream inflated;
    private final ZipMember member;
    private final Place place;
    private final Cancellation cancellation;
    private final CRC32 checksum = new CRC32();
    private long count;

    MemberInput(InputStream inflated, ZipMember member, Place place, Cancellation cancellation) {
        this.inflated = inflated;
        this.member = member;
        this.place = place;
        this.cancellation = cancellation;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        cancellation.check();
        int read = ZipArchive.checked(place, () -> inflated.read(buffer, offset, length));
        if (read > 0) {
            checksum.update(buffer, offset, read);
            count += read;
        }
        if (count > member.bytes()
                || (read < 0 && (count < member.bytes() || checksum.getValue() != member.checksum()))) {
            throw place.damaged("it does not match the size and checksum that the package records");
        }
        return read;
    }

    @Override
    public void close() {
        ZipArchive.checked(place, () -> {
            inflated.close();
            return true;
        });
    }
}
