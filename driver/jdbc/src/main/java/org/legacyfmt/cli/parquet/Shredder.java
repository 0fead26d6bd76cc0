package org.legacyfmt.cli.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * Dremel's record shredding: takes a nested column apart into its leaves' values, with their repetition and definition
 * levels. It mirrors the column's tree of fields.
 */
final class Shredder {
    private final ParquetField field;
    private final int depth;
    private final List<Shredder> children = new ArrayList<>();
    private final @Nullable Leaf leaf;

    /**
     * @param leaves the writers of the column's leaves, in the order of the schema
     */
    Shredder(ParquetField field, Function<ParquetField, LeafWriter> leaves) {
        this(field, 0, leaves);
    }

    private Shredder(ParquetField field, int outerArrays, Function<ParquetField, LeafWriter> leaves) {
        this.field = field;
        depth = outerArrays + (isArray() ? 1 : 0);
        field.children().forEach(child -> children.add(new Shredder(child, depth, leaves)));
        leaf = children.isEmpty() ? new Leaf(field.type(), leaves.apply(field)) : null;
    }

    void write(Vector vector) {
        if (leaf != null) {
            leaf.writer.add(vector);
            return;
        }
        for (int row = 0; row < vector.size(); row++) {
            add(Values.get(field.type(), vector, row), 0, 0);
        }
        flush();
    }

    /** The definition level counts the optional and repeated fields above this one that are present. */
    private void add(@Nullable Object value, int repetition, int definition) {
        if (leaf != null) {
            leaf.add(value, repetition, value == null ? definition : definition + 1);
        } else if (value == null) {
            children.forEach(child -> child.add(null, repetition, definition));
        } else if (isArray()) {
            List<?> items = (List<?>) value;
            if (items.isEmpty()) {
                children.get(0).add(null, repetition, definition + 1);
            }
            for (int i = 0; i < items.size(); i++) {
                children.get(0).add(items.get(i), i == 0 ? repetition : depth, definition + 2);
            }
        } else {
            List<?> fields = ParquetField.fieldValues(value);
            for (int i = 0; i < fields.size(); i++) {
                children.get(i).add(fields.get(i), repetition, definition + 1);
            }
        }
    }

    private void flush() {
        children.forEach(Shredder::flush);
        if (leaf != null) {
            leaf.flush();
        }
    }

    private boolean isArray() {
        return field.type().kind() == Kind.ARRAY;
    }

    /** Gathers a leaf's values into a vector, so that they are converted as those of a plain column are. */
    private static final class Leaf {
        private final DataType type;
        private final LeafWriter writer;
        private final int[] repetitions = new int[Batch.MAX_ROWS];
        private final int[] definitions = new int[Batch.MAX_ROWS];
        private VectorBuilder values;
        private int size;

        Leaf(DataType type, LeafWriter writer) {
            this.type = type;
            this.writer = writer;
            values = new VectorBuilder(type, 1);
        }

        void add(@Nullable Object value, int repetition, int definition) {
            values.append(value);
            repetitions[size] = repetition;
            definitions[size] = definition;
            if (++size == Batch.MAX_ROWS) {
                flush();
            }
        }

        void flush() {
            writer.add(values.build(), repetitions, definitions);
            values = new VectorBuilder(type, Math.max(1, size));
            size = 0;
        }
    }
}
