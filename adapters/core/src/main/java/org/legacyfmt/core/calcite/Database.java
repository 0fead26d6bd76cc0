package org.legacyfmt.core.calcite;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Cancellation;

/** An opened database, which lives as long as its connection and keeps no file open between statements. Thread-safe. */
public interface Database {
    /**
     * A file in a {@link Container}.
     *
     * @param name in full, with its folders
     * @param bytes its size once unpacked
     * @param format the name of the format that reads it
     */
    record Member(String name, long bytes, String format) {}

    /** The name of its file or folder without the extension, or the name that its container gives it. */
    String name();

    /** Its name among the databases of a folder, where that of a member must also say which container it is in. */
    default String nameInFolder() {
        return name();
    }

    /** How other programs spell {@link #name}, where its encoding is ambiguous. SQL accepts these too. */
    default List<String> otherSpellings() {
        return List.of();
    }

    /** The file or folder that the database is, which may be above the path that was opened. */
    Path path();

    /** The member of {@link #path} that it is, if any. The first snapshot of a member unpacks it, which is costly. */
    default Optional<Member> member() {
        return Optional.empty();
    }

    /** The folders outside {@link #path} that hold parts of it, such as segments on other disks. */
    default List<Path> externalFolders() {
        return List.of();
    }

    /**
     * Whether it is a collection of loose files that usually lie beside other databases, as logs do. It comes after
     * those among the catalogs. Listing its tables or its unread data may read all of it.
     */
    default boolean isAuxiliary() {
        return false;
    }

    /** Whether a child of the database's folder is a part of it. Any other child may be a database of its own. */
    default boolean owns(Path child) {
        return false;
    }

    /** Returns the database as it is now, for one statement. This is cheap if nothing has changed. */
    FormatSchema snapshot(Cancellation cancellation);
}
