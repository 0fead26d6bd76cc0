package org.legacyfmt.session;

import java.util.concurrent.atomic.AtomicBoolean;
import org.legacyfmt.sql.planner.Planner;

/** Loads the planner's classes on a short-lived thread while the first connection reads its catalogs. */
final class WarmUp {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private WarmUp() {}

    static void start() {
        if (STARTED.getAndSet(true)) {
            return;
        }
        Thread thread = new Thread(null, () -> Planner.warmUp(), "legacyfmt-warm-up", 0, false);
        thread.setDaemon(true);
        // A failure here comes again in the first statement, which can report it.
        thread.setUncaughtExceptionHandler((failed, failure) -> {});
        thread.start();
    }
}
