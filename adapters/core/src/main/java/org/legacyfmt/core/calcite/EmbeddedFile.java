package org.legacyfmt.core.calcite;

import java.io.IOException;
import java.io.OutputStream;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;

/** A member of a {@link Container} that no table shows, but that can be copied out unchanged. */
public interface EmbeddedFile {
    /** The container, the member's full name and its unpacked size. */
    Unread unread();

    /** The member's name without its folders. It is a user's text, and may be unsafe as a file name. */
    String fileName();

    /**
     * Writes the member's bytes, and leaves the stream open.
     *
     * @throws IOException only if writing fails; a member that cannot be read gives a {@link FormatException}
     */
    void copyTo(OutputStream output, Cancellation cancellation) throws IOException;
}
