package org.legacyfmt.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.legacyfmt.cli.output.FormulaGuard;
import org.legacyfmt.cli.output.PendingFile;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Session;
import picocli.CommandLine.Option;

/** The options that loosen what is safe to write, and the rules that hold without them. */
final class FileOptions {
    @Option(names = "--overwrite", description = "Replace files that exist.")
    private boolean overwrite;

    @Option(names = "--exact", description = "In CSV, leave text that a spreadsheet would run as it is.")
    private boolean exact;

    /** Writes a file's content and has something to report. */
    interface Content<T> {
        T writeTo(Writer writer) throws IOException;
    }

    /** Refuses, before any work is done, a file that may not be written. */
    void check(Path file, Session session) {
        checkOutsideDatabases(file, session);
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CommandException("Cannot write " + file + ": it is not a plain file");
        }
        // A database may have files outside its own folder, such as the domain above a table that was opened alone.
        if (Files.exists(file) && session.isDatabaseFile(file)) {
            throw new CommandException("Will not write over " + file + ", which belongs to a database");
        }
        if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new CommandException(file + " exists; give --overwrite to replace it");
        }
    }

    <T> T write(Path file, Content<T> content) {
        try (PendingFile pending = new PendingFile(real(file), overwrite)) {
            T result = content.writeTo(pending.writer());
            pending.complete();
            return result;
        } catch (IOException e) {
            throw CommandException.cannot("write " + file, e);
        }
    }

    FormulaGuard newGuard() {
        return new FormulaGuard(!exact);
    }

    static void report(FormulaGuard guard, Console console) {
        if (guard.count() > 0) {
            console.warn("put ' before " + Amounts.count(guard.count(), "value")
                    + " that a spreadsheet would run as a formula; --exact leaves them as they are");
        }
    }

    private static void checkOutsideDatabases(Path file, Session session) {
        for (Catalog catalog : session.catalogs()) {
            Path database = catalog.database().path();
            if (real(file).startsWith(real(database))) {
                throw new CommandException(
                        "Will not write " + file + " into the database " + database + "; choose a place outside it");
            }
        }
    }

    /** Follows the links in as much of a path as exists. */
    private static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        try {
            return parent == null || Files.exists(absolute)
                    ? absolute.toRealPath()
                    : real(parent).resolve(absolute.getFileName()).normalize();
        } catch (IOException e) {
            throw CommandException.cannot("reach " + path, e);
        }
    }
}
