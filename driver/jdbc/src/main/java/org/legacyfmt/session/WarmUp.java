package org.legacyfmt.session;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.sql.planner.Planner;

/** Loads Calcite's classes on a short-lived thread while the first connection reads its catalogues. */
final class WarmUp {
    private static final long POLL_MILLIS = 10;
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final CountDownLatch DONE = new CountDownLatch(1);

    private WarmUp() {}

    static void start() {
        if (STARTED.getAndSet(true)) {
            return;
        }
        Thread thread = new Thread(null, WarmUp::run, "legacyfmt-warm-up", 0, false);
        thread.setDaemon(true);
        // A failure here comes again in the first statement, which can report it.
        thread.setUncaughtExceptionHandler((failed, failure) -> {});
        thread.start();
    }

    /** Calcite's static initialisers refer to each other, so two threads that ran them at once could deadlock. */
    static void await(Cancellation cancellation) {
        start();
        while (!Uninterruptibles.awaitUninterruptibly(DONE, POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            cancellation.check();
        }
    }

    private static void run() {
        try {
            Planner.warmUp();
        } finally {
            DONE.countDown();
        }
    }
}
