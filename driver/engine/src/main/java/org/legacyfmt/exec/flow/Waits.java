package org.legacyfmt.exec.flow;

/** Single waits on a monitor that the caller holds, and whose condition it tests in a loop. */
final class Waits {
    private static final int POLL_MILLIS = 10;

    private Waits() {}

    /** Waits no longer than a cancellation may go unnoticed. */
    static void briefly(Object monitor, Scope scope) {
        if (waitOn(monitor, POLL_MILLIS)) {
            Thread.currentThread().interrupt();
        }
        scope.check();
    }

    /** For our own threads, which end by being told to and not by an interrupt. */
    static void untilNotified(Object monitor) {
        waitOn(monitor, 0);
    }

    /** Says whether the thread was interrupted. */
    @SuppressWarnings("WaitNotInLoop")
    private static boolean waitOn(Object monitor, int millis) {
        try {
            monitor.wait(millis);
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }
}
