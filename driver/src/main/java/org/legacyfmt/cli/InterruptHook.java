package org.legacyfmt.cli;

import org.legacyfmt.catalog.Session;
import org.legacyfmt.cli.terminal.Console;

/** Closes a session, and so removes its temporary files, if Ctrl-C or a signal ends the process first. */
final class InterruptHook implements AutoCloseable {
    private final Thread thread;

    InterruptHook(Console console, Session session) {
        thread = new Thread(() -> {
            console.close();
            session.close();
        });
        Runtime.getRuntime().addShutdownHook(thread);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(thread);
    }
}
