package org.legacyfmt.cli.terminal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A command cannot go on, for a reason that lies outside the database and the SQL. */
public final class CommandException extends RuntimeException {
    public CommandException(String message) {
        this(message, null);
    }

    public CommandException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Explains an I/O failure, given the action that failed, such as {@code write out.csv}. */
    public static CommandException cannot(String action, IOException failure) {
        return new CommandException("Cannot " + action + ": " + reason(failure), failure);
    }

    private static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        }
        return String.valueOf(
                failure instanceof FileSystemException refusal ? refusal.getReason() : failure.getMessage());
    }
}
