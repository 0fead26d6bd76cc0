package org.legacyfmt.core.calcite;

import java.nio.file.Path;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.OpenContext;

/**
 * A format whose database is one file, which a {@link Container} can therefore hold. Its {@link FormatSchemaFactory}
 * implements this, and then needs to know nothing about containers.
 */
public interface MemberFormat {
    /** How much of a member's start {@link #recognises} is given, if the member is that long. */
    int HEAD_BYTES = 8192;

    String formatName();

    /** Whether a file that starts with these bytes is of this format, be it sound or not. */
    boolean recognises(byte[] head);

    /**
     * Opens a member that has been unpacked. The copy does not change while the result is in use.
     *
     * @param place the container and the member, which messages name instead of the copy
     */
    Database openMember(Path copy, Place place, OpenContext context);
}
