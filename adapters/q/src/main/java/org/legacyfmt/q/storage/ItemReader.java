package org.legacyfmt.q.storage;

import java.nio.file.Path;
import org.legacyfmt.core.vector.Vector;

/** Reads a column whose rows vary in length, one item at a time. */
abstract class ItemReader implements QColumnReader {
    /** A batch ends with the item that takes it past this many stored bytes. */
    static final int BATCH_BYTES = 256 * 1024;

    private final Path path;
    private final ColumnTarget target;

    ItemReader(Path path, ColumnTarget target) {
        if (target.type().form() == QColumnType.Form.ATOM && !target.type().isText()) {
            throw target.otherType("text or lists");
        }
        this.path = path;
        this.target = target;
    }

    abstract void collect(long row, ItemCollector items);

    @Override
    public final Vector read(long first, int count) {
        ItemCollector items = new ItemCollector(path, target, count);
        for (int row = 0; row < count; row++) {
            collect(first + row, items);
        }
        return items.build();
    }

    @Override
    public final Vector read(long first, int[] rows, int count) {
        ItemCollector items = new ItemCollector(path, target, count);
        for (int i = 0; i < count; i++) {
            collect(first + rows[i], items);
        }
        return items.build();
    }
}
