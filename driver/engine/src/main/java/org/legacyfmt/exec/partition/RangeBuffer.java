package org.legacyfmt.exec.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowSorter;

/** Where one lane sorts one range after another. Its arrays are reused, and so stay in the processor's cache. */
final class RangeBuffer {
    private final List<DataType> types;
    private final Reservation memory;
    private final Cancellation cancellation;
    private @Nullable SortBuffer buffer;

    RangeBuffer(List<DataType> types, Reservation memory, Cancellation cancellation) {
        this.cancellation = cancellation;
        this.types = types;
        this.memory = memory;
    }

    /** The rows of some pages, valid until the next call; null if there is no memory to sort them. */
    @Nullable
    SortBuffer fill(List<RowPage> pages) {
        if (!memory.tryHold(pages.stream().mapToLong(RangeBuffer::bytesToSort).sum())) {
            release();
            return null;
        }
        if (buffer == null) {
            buffer =
                    new SortBuffer(types, pages.stream().mapToInt(RowPage::size).sum(), cancellation);
        }
        buffer.clear();
        for (RowPage page : pages) {
            buffer.append(page.load(types.size()));
        }
        return buffer;
    }

    /** Leaves its memory to a range that is sorted in another way. */
    void release() {
        buffer = null;
        memory.release();
    }

    /** The rows, with room to grow, and the arrays of the sort. */
    static long bytesToSort(RowPage page) {
        return page.size() * (2 * page.bytesPerRow() + RowSorter.BYTES_PER_ROW);
    }
}
