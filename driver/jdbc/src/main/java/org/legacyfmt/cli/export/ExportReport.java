package org.legacyfmt.cli.export;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;

/** What the user is told: the progress, what is left out, and the totals. */
public final class ExportReport {
    private final Console console;
    private final Consumer<CommandException> errors;
    private final Map<String, String> faults = new LinkedHashMap<>();
    private final ValueChanges changes = new ValueChanges();
    private boolean hasUnread;
    private int tables;
    private int wholeTables;
    private int copies;
    private int currentFiles;
    private int writtenFiles;
    private long writtenRows;
    private int plannedFiles;
    private int startedFiles;
    private long plannedRows;
    private long readRows;
    private long startNanos;

    public ExportReport(Console console, Consumer<CommandException> errors) {
        this.console = console;
        this.errors = errors;
    }

    /** Whether nothing was left behind. */
    public boolean isComplete() {
        return faults.isEmpty() && !hasUnread;
    }

    public String summary(Path folder) {
        return "Exported " + (wholeTables < tables ? wholeTables + " of " : "") + Amounts.count(tables, "table")
                + (copies > 0 ? " and " + Amounts.count(copies, "embedded file") : "")
                + " to " + folder + ": wrote " + Amounts.count(writtenFiles, "file")
                + (writtenFiles > 0 ? " with " + Amounts.count(writtenRows, "row") : "")
                + (currentFiles > 0 ? ", and found " + Amounts.count(currentFiles, "file") + " up to date" : "");
    }

    void status(String text) {
        console.progress(text);
    }

    void warn(String message) {
        console.warn(message);
    }

    void unread(Unread unread) {
        hasUnread = true;
        warn(unread.message());
    }

    void leftOut(String place, RuntimeException cause) {
        String message = String.valueOf(cause.getMessage());
        if (faults.putIfAbsent(place, message) == null) {
            errors.accept(new CommandException("Left out " + place + ": " + message, cause));
        }
    }

    /** Notes damage that a database was read past, such as a lost commit. */
    void damaged(String place, List<FormatException> damage) {
        damage.forEach(fault -> warn(String.valueOf(fault.getMessage())));
        if (!damage.isEmpty()) {
            faults.put(place, damage.stream().map(Throwable::getMessage).collect(joining("; ")));
        }
    }

    /** The messages by their places. */
    Map<String, String> faults() {
        return faults;
    }

    void planned(int files, long rows) {
        plannedFiles += files;
        plannedRows += rows;
    }

    void startFile() {
        startNanos = startedFiles++ == 0 ? System.nanoTime() : startNanos;
    }

    /** Counts rows of the source, and shows the time left at the pace so far. */
    void advance(String table, long rows) {
        readRows += rows;
        double done = Math.min(1, (double) readRows / Math.max(1, plannedRows));
        long secondsLeft = (long) ((System.nanoTime() - startNanos) / 1e9 * (1 - done) / done);
        int part = startedFiles;
        int parts = plannedFiles;
        long read = readRows;
        console.progress(() ->
                "Exporting " + table + ": part " + part + " of " + parts + ", " + Amounts.count(read, "row") + " ("
                        + (int) (100 * done) + "%)" + (read == 0 ? "" : ", " + Amounts.time(secondsLeft) + " left"));
    }

    void wrote(long rows, ValueChanges fileChanges) {
        writtenFiles++;
        writtenRows += rows;
        changes.addAll(fileChanges);
    }

    void foundCurrent(int files) {
        currentFiles += files;
    }

    void endTable(boolean isWhole) {
        tables++;
        wholeTables += isWhole ? 1 : 0;
    }

    void endCopy() {
        copies++;
    }

    void finish() {
        changes.warnings().forEach(this::warn);
    }
}
