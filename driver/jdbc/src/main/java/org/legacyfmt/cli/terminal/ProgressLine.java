package org.legacyfmt.cli.terminal;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One line on a terminal that says what is going on, once nothing else has been written for a second. */
final class ProgressLine implements AutoCloseable {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long TICK_MILLIS = 200;
    private static final String ERASE_LINE = "\r\033[K";

    // A line that wrapped could not be erased.
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final PrintStream terminal;
    private final Timer timer = new Timer("legacyfmt-progress", true);
    private final long started = System.nanoTime();
    private long lastWrite = started;
    private Supplier<String> status = () -> "";
    private boolean shown;
    private boolean atLineStart = true;

    ProgressLine(PrintStream terminal) {
        this.terminal = terminal;
    }

    void start() {
        TimerTask tick = new TimerTask() {
            @Override
            public void run() {
                draw();
            }
        };
        timer.schedule(tick, TICK_MILLIS, TICK_MILLIS);
    }

    /** An empty status shows nothing. */
    synchronized void set(Supplier<String> newStatus) {
        status = newStatus;
    }

    /** Erases the line. It must be called before anything else is written to the terminal. */
    synchronized void erase(boolean forWholeLines) {
        if (shown) {
            terminal.print(ERASE_LINE);
            terminal.flush();
        }
        shown = false;
        atLineStart = forWholeLines;
        lastWrite = System.nanoTime();
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        status = () -> "";
        erase(true);
    }

    private synchronized void draw() {
        long now = System.nanoTime();
        String text = status.get();
        if (atLineStart && !text.isEmpty() && now - lastWrite >= QUIET_NANOS) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(now - started);
            terminal.print(ERASE_LINE + WRAP_OFF + "[" + seconds + " s] " + DisplayText.escape(text) + WRAP_ON);
            terminal.flush();
            shown = true;
        }
    }
}
