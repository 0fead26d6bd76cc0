package org.legacyfmt.core.scan;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.vector.FlatVector;

/** A table's unit of storage: a partition, a block or a file. It touches the disk only when asked. Thread-safe. */
public interface Part {
    String name();

    /** The exact number of live rows, whatever the filters, found without decoding them where the format allows. */
    long rowCount();

    /** The bytes that all its columns take on disk. */
    long storedBytes();

    /** The value, as one row, that a column of the table has throughout this part, if that is known without reading. */
    default Optional<FlatVector> constant(int column) {
        return Optional.empty();
    }

    /**
     * The files, or folders of files, that hold its rows, so that an export can tell whether they have changed since its
     * last run. If no part names any, the whole database stands for them.
     */
    default List<Path> files() {
        return List.of();
    }

    /** The dictionaries outside its {@link #files} that its values point into. */
    default List<AppendOnlyFile> dictionaries() {
        return List.of();
    }

    /** The pieces that threads read side by side: in storage order, and the same on every run and machine. */
    List<? extends Split> splits();
}
