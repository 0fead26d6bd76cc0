package org.legacyfmt.exec.key;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Gatherer;

/**
 * A hash table that gives each distinct key an id, from 0 in order of first appearance. NULL is a value like any other.
 *
 * <p>Each column numbers its own values, through dictionary codes or a plain array where it can. The ids of several
 * columns are then numbered pair by pair in the same way, so few groups need no hashing whatever their keys' types.
 * Once those tables are together larger than the keys are many, one table of whole rows takes their place. Without
 * columns there is one key, which is always present.
 */
public final class KeyTable {
    private static final int FEW_ENTRIES = 1 << 14;

    private final List<DataType> types;
    private final Cancellation cancellation;
    private ValueIds[] columns;
    private PairIds[] pairs;
    private @Nullable RowIds rows;
    private Lookup adder;

    public KeyTable(List<DataType> types, Cancellation cancellation) {
        this.types = types;
        this.cancellation = cancellation;
        columns = new ValueIds[types.size()];
        Arrays.setAll(
                columns,
                column -> types.get(column).kind().storage() == Kind.Storage.BYTES
                        ? new BytesIds(cancellation)
                        : new NumberIds(types.get(column), cancellation));
        pairs = new PairIds[Math.max(0, columns.length - 1)];
        Arrays.setAll(pairs, pair -> new PairIds(cancellation));
        adder = new Lookup(true);
    }

    /** Whether the first rows of some keys are evidently all the same, as they mostly are in a table that is stored by them. */
    public static boolean areUniform(Batch keys, int width, int count) {
        for (int key = 0; key < width; key++) {
            Vector column = keys.column(key);
            boolean isUniform = column instanceof DictionaryVector coded
                    ? coded.isConstant() || Arrays.equals(coded.codes(), 0, count - 1, coded.codes(), 1, count)
                    : column instanceof LongVector longs
                            && !longs.mayHaveNulls()
                            && Arrays.equals(longs.values(), 0, count - 1, longs.values(), 1, count);
            if (!isUniform) {
                return false;
            }
        }
        return true;
    }

    /** Writes the rows whose ids are new since the table had {@code known} keys, each once, and returns how many. */
    public static int firstAppearances(int[] ids, int count, int known, int[] rows) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            rows[found] = row;
            found += ids[row] == known + found ? 1 : 0;
        }
        return found;
    }

    public int size() {
        return rows != null
                ? rows.size()
                : switch (columns.length) {
                    case 0 -> 1;
                    case 1 -> columns[0].size();
                    default -> pairs[pairs.length - 1].size();
                };
    }

    /** The ids of the first rows of a batch of keys, valid until the next call. */
    public int[] add(Batch keys, int count) {
        if (pairs.length > 0 && innerEntries() > Math.max(FEW_ENTRIES, size())) {
            InliningBarrier.run(this::hashWholeRows);
        }
        return adder.ids(keys, count);
    }

    /** For one thread, once nothing more is added. It gives -1 for keys that are absent. */
    public KeyLookup newLookup() {
        return new Lookup(false);
    }

    /** One column of all the keys, by their ids. */
    public FlatVector values(int column) {
        return values(column, Columns.sequence(new int[size()], 0, size()), size());
    }

    /** One column of the given keys, in new arrays. */
    public FlatVector values(int column, int[] ids, int count) {
        if (rows != null) {
            return rows.values(column, ids, count);
        }
        int[] own = Arrays.copyOf(ids, count);
        for (int pair = pairs.length - 1; pair >= 0 && pair >= column - 1; pair--) {
            pairs[pair].split(own, pair == column - 1);
        }
        return columns[column].values(own, count);
    }

    public long bytes() {
        long bytes = rows == null ? 0 : rows.bytes();
        for (int column = 0; column < columns.length; column++) {
            bytes += columns[column].bytes() + adder.lookups[column].bytes();
        }
        for (PairIds pair : pairs) {
            bytes += pair.bytes();
        }
        return bytes;
    }

    /** The entries of all the tables but the last. */
    private long innerEntries() {
        long entries = -size();
        for (ValueIds column : columns) {
            entries += column.size();
        }
        for (PairIds pair : pairs) {
            entries += pair.size();
        }
        return entries;
    }

    private void hashWholeRows() {
        RowIds whole = new RowIds(types, cancellation);
        int[] ids = new int[Batch.MAX_ROWS];
        Buffers scratch = new Buffers();
        for (int first = 0; first < size(); first += ids.length) {
            cancellation.check();
            int count = Math.min(ids.length, size() - first);
            Columns.sequence(ids, first, count);
            FlatVector[] keys = new FlatVector[types.size()];
            Arrays.setAll(keys, column -> values(column, ids, count));
            whole.ids(keys, count, true, ids, scratch);
        }
        rows = whole;
        columns = new ValueIds[0];
        pairs = new PairIds[0];
        adder = new Lookup(true);
    }

    private final class Lookup implements KeyLookup {
        private final Gatherers flatteners = new Gatherers(types.size());
        private final boolean adds;
        private final ColumnLookup[] lookups = new ColumnLookup[columns.length];
        private final Buffers results = new Buffers();
        private final Buffers scratch = new Buffers();

        private Lookup(boolean adds) {
            this.adds = adds;
            Gatherer gatherer = new Gatherer();
            Buffers shared = new Buffers();
            Arrays.setAll(lookups, column -> new ColumnLookup(columns[column], adds, gatherer, shared));
        }

        @Override
        public int[] ids(Batch keys, int count) {
            int[] ids = results.ints(count);
            if (count > 1 && areUniform(keys, types.size(), count)) {
                Arrays.fill(ids, 0, count, find(keys, 1, ids)[0]);
                return ids;
            }
            return find(keys, count, ids);
        }

        private int[] find(Batch keys, int count, int[] ids) {
            RowIds whole = rows;
            if (whole != null) {
                InliningBarrier.run(() -> whole.ids(flatteners.flatten(keys), count, adds, ids, scratch));
                return ids;
            }
            if (lookups.length == 0) {
                Arrays.fill(ids, 0, count, 0);
                return ids;
            }
            lookups[0].ids(keys.column(0), count, ids);
            for (int column = 1; column < lookups.length; column++) {
                int[] seconds = scratch.ints(count);
                lookups[column].ids(keys.column(column), count, seconds);
                PairIds pair = pairs[column - 1];
                int secondIds = adds ? columns[column].size() : 0;
                InliningBarrier.run(() -> {
                    if (adds) {
                        pair.widenFor(secondIds);
                    }
                    pair.combine(ids, seconds, count, adds, scratch.longs(count));
                });
            }
            return ids;
        }
    }
}
