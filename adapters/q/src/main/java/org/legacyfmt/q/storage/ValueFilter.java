package org.legacyfmt.q.storage;

import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** A scan's filter on one column. It memoizes its verdict on each symbol of a domain. Thread-safe. */
public final class ValueFilter {
    private static final byte WANTED = 1;
    private static final byte UNWANTED = 2;

    private final ColumnFilter filter;
    private final DataType type;
    /** Threads may race to fill in a verdict, but they all come to the same one. */
    private final Map<FlatVector, byte[]> verdicts = new ConcurrentHashMap<>();

    public ValueFilter(ColumnFilter filter, DataType type) {
        this.filter = filter;
        this.type = type;
    }

    public ColumnFilter filter() {
        return filter;
    }

    DataType type() {
        return type;
    }

    /** The rows of the vector that the filter wants. */
    BitSet select(Vector values) {
        BitSet wanted = new BitSet(values.size());
        if (values instanceof DictionaryVector coded) {
            byte[] known = verdicts.computeIfAbsent(coded.dictionary(), dictionary -> new byte[dictionary.size()]);
            for (int row = 0; row < values.size(); row++) {
                int code = coded.codes()[row];
                if (known[code] == 0) {
                    known[code] = accepts(values, row) ? WANTED : UNWANTED;
                }
                wanted.set(row, known[code] == WANTED);
            }
        } else {
            for (int row = 0; row < values.size(); row++) {
                wanted.set(row, accepts(values, row));
            }
        }
        return wanted;
    }

    private boolean accepts(Vector values, int row) {
        return filter.accepts(Values.get(type, values, row));
    }
}
