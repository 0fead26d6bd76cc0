package org.legacyfmt.core.block;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/** Dictionary encoding: each row has a code, which is the number of an entry. */
public record DictionaryValues(ValueDictionary dictionary, PackedCodes codes) implements ColumnValues {
    /** Computing once for each entry pays for dates, strings and small dictionaries. Other numbers are decoded. */
    private static final int MAX_CODED_NUMBERS = 256;

    /** Up to this size, testing every entry of an unsorted dictionary costs less than decoding the block. */
    private static final int MAX_ENTRIES_TO_TEST = 256;

    @Override
    public Vector read(RowSelection rows, DecodeBuffers buffers) {
        int[] entries = buffers.ints();
        int count = rows.count();
        codes.read(rows, entries);
        boolean flat =
                dictionary.size() > MAX_CODED_NUMBERS && dictionary.type().kind() != Kind.DATE;
        if (flat && dictionary.entries() instanceof LongVector longs) {
            long[] values = Gather.of(longs.values(), entries, count, buffers.longs());
            return new LongVector(values, nulls(entries, count, buffers), count);
        }
        if (flat && dictionary.entries() instanceof DoubleVector doubles) {
            double[] values = Gather.of(doubles.values(), entries, count, buffers.doubles());
            return new DoubleVector(values, nulls(entries, count, buffers), count);
        }
        return new DictionaryVector(dictionary.entries(), entries, count);
    }

    @Override
    public long longestValue() {
        return dictionary.longest();
    }

    @Override
    public CodeFilter translate(ColumnFilter filter) {
        int first = dictionary.firstValue();
        if (first > 0 && filter.accepts(null)) {
            return filter.acceptsValues() ? CodeFilter.ALL : new CodeRange(codes, 0, 0);
        }
        if (dictionary.ascending()) {
            return new AscendingValues(dictionary::value).translate(filter, first, dictionary.size() - 1, codes, 0);
        }
        if (dictionary.size() > MAX_ENTRIES_TO_TEST) {
            return CodeFilter.ALL;
        }
        int[] wanted = IntStream.range(first, dictionary.size())
                .filter(entry -> filter.accepts(dictionary.value(entry)))
                .toArray();
        return wanted.length == 0 ? CodeFilter.NONE : new CodeRange(codes, wanted[0], wanted[wanted.length - 1]);
    }

    @Override
    public long retainedBytes() {
        return dictionary.retainedBytes() + (codes.liesIn(dictionary.entries()) ? 0 : codes.retainedBytes());
    }

    private boolean @Nullable [] nulls(int[] entries, int count, DecodeBuffers buffers) {
        if (dictionary.firstValue() == 0) {
            return null;
        }
        boolean[] nulls = buffers.nulls();
        for (int i = 0; i < count; i++) {
            nulls[i] = entries[i] == 0;
        }
        return nulls;
    }
}
