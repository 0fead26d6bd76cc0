package org.legacyfmt.core;

import java.nio.file.Path;

/**
 * Data that lies at an opened path and that no table shows. Whatever passes data over reports it in this way, so that
 * nobody deletes a database in the belief that all of it has been read. Scripts, images and litter are not data.
 *
 * @param path the file or folder that holds the data
 * @param within the part of that file, such as a package's member or {@code from byte 4096}; empty for all of it
 * @param bytes its size on disk
 * @param reason why it is not read: {@code it is an SQLite 3 database}
 * @param advice what the user can do: {@code open it with sqlite3}
 */
public record Unread(Path path, String within, long bytes, String reason, String advice) {
    public Unread(Path path, long bytes, String reason, String advice) {
        this(path, "", bytes, reason, advice);
    }

    public String place() {
        return within.isEmpty() ? path.toString() : path + " (" + within + ")";
    }

    /** One sentence for a warning. */
    public String message() {
        return place() + " is not read (" + bytes + " bytes): " + reason + "; " + advice;
    }
}
