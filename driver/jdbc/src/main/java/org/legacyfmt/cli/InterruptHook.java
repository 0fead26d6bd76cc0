package org.legacyfmt.cli;

import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.io.TempFolder;

/** Erases the progress and removes the temporary files if Ctrl-C or a signal ends the process first. */
final class InterruptHook implements AutoCloseable {
    private final Thread thread;

    InterruptHook(Console console, TempFolder tempFolder) {
        thread = new Thread(() -> {
            console.close();
            tempFolder.close();
        });
        Runtime.getRuntime().addShutdownHook(thread);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(thread);
    }
}
