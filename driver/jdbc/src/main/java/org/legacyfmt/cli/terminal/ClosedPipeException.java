package org.legacyfmt.cli.terminal;

import java.io.IOException;

/** Whoever was reading standard output has stopped, as {@code head} does. */
public final class ClosedPipeException extends IOException {
    ClosedPipeException(IOException cause) {
        super(cause);
    }
}
