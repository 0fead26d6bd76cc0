package org.legacyfmt.q.storage;

import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.vector.Vector;

/** The symbols that enumerations point into, in one state of their file. Thread-safe. */
public interface Domain {
    FileStamp stamp();

    int size();

    /**
     * The symbols at some indices, which have been checked. An empty symbol is NULL, and so is the index {@link #size()}.
     * The result may refer to the array.
     */
    Vector lookUp(int[] indices, int count, String place);

    /** The error for an index that is not in the domain. */
    default FormatException outside(long index, String place) {
        if (!stamp().isCurrent()) {
            return FormatException.changed(stamp().path());
        }
        return new FormatException(
                Fault.DAMAGED,
                place + " holds the index " + index + ", beyond the " + size() + " symbols of its domain "
                        + stamp().path() + ", which is cut off or belongs to other data");
    }
}
