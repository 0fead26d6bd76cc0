package org.legacyfmt.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A database cannot be read. The message names the file, the place and the cause.
 *
 * <p>It is unchecked because columns are decoded lazily, from inside Calcite's enumerators and the driver's operators.
 */
public final class FormatException extends RuntimeException {
    /** What went wrong, as far as a caller needs to tell. */
    public enum Fault {
        /** The path is of no format that we read. */
        NOT_A_DATABASE,
        /** The file may be sound, but uses something that we do not read. */
        UNSUPPORTED,
        DAMAGED,
        /** The file changed under a running statement; running it again may succeed. */
        CHANGED,
        /** The operating system refused. */
        UNREADABLE,
        /** A stored value does not fit the options in force, such as the character set. */
        BAD_VALUE,
        BAD_OPTION,
        /** The file passes one of the documented limits. */
        OVER_LIMIT
    }

    private final Fault fault;

    public FormatException(Fault fault, String message) {
        this(fault, message, null);
    }

    public FormatException(Fault fault, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.fault = fault;
    }

    public static FormatException notADatabase(Path path, String what) {
        return new FormatException(Fault.NOT_A_DATABASE, path + " is not a database that legacyfmt reads: " + what);
    }

    public static FormatException unsupported(Path file, String feature) {
        return new FormatException(Fault.UNSUPPORTED, file + " is not supported: " + feature);
    }

    public static FormatException damaged(Path file, String cause) {
        return new FormatException(Fault.DAMAGED, file + " is damaged: " + cause);
    }

    public static FormatException damaged(Path file, long offset, String cause) {
        return new FormatException(Fault.DAMAGED, file + " is damaged at byte " + offset + ": " + cause);
    }

    public static FormatException changed(Path file) {
        return new FormatException(Fault.CHANGED, file + " changed while it was being read; run the statement again");
    }

    public static FormatException overLimit(Path file, String cause) {
        return new FormatException(Fault.OVER_LIMIT, file + " passes a limit: " + cause);
    }

    public static FormatException unreadable(Path file, IOException failure) {
        return new FormatException(Fault.UNREADABLE, "Cannot read " + file + ": " + reason(failure), failure);
    }

    public Fault fault() {
        return fault;
    }

    private static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "it does not exist";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String message = failure.getMessage();
        return message == null ? failure.getClass().getSimpleName() : message;
    }
}
