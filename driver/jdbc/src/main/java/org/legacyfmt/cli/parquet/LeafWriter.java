package org.legacyfmt.cli.parquet;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/**
 * Makes the pages of one primitive column of a row group, a vector at a time. parquet-java's own column writer takes one
 * value at a time, and would hash and compare every row of a column that is dictionary-encoded already.
 */
final class LeafWriter {
    private static final int PAGE_BYTES = 1 << 17;
    private static final int[] ALL_ROWS = IntStream.range(0, Batch.MAX_ROWS).toArray();

    private final ColumnDescriptor column;
    private final PageWriter pages;
    private final UnitScale scale;
    private final PageValues values;
    private final PageBuffer page = new PageBuffer();
    private final int[] presentRows = new int[Batch.MAX_ROWS];
    private int[] repetitions = new int[0];
    private int[] definitions = new int[0];
    private int size;
    private int nulls;
    private int rows;
    private boolean needsDictionary;

    LeafWriter(ParquetField field, ColumnDescriptor column, PageWriter pages) {
        this.column = column;
        this.pages = pages;
        scale = UnitScale.of(field);
        PrimitiveTypeName storage = column.getPrimitiveType().getPrimitiveTypeName();
        values = switch (storage) {
            case BINARY -> new BinaryValues(field, false, scale);
            case FIXED_LEN_BYTE_ARRAY -> new BinaryValues(field, true, scale);
            default -> new NumberValues(storage, scale);
        };
    }

    /** Adds the rows of a column that is not nested. */
    void add(Vector vector) {
        reserve(vector.size());
        Arrays.fill(definitions, size, size + vector.size(), 1);
        addValues(vector, true);
    }

    /** Adds the values of a nested column, with their levels. */
    void add(Vector vector, int[] repetitionLevels, int[] definitionLevels) {
        reserve(vector.size());
        if (repetitions.length < definitions.length) {
            repetitions = Arrays.copyOf(repetitions, definitions.length);
        }
        System.arraycopy(repetitionLevels, 0, repetitions, size, vector.size());
        System.arraycopy(definitionLevels, 0, definitions, size, vector.size());
        addValues(vector, false);
    }

    /** Says how many rows the values since the last call make. A page ends only here, between two rows. */
    void endRows(int count) throws IOException {
        rows += count;
        if (size >= PageValues.PAGE_VALUES || values.pageBytes() >= PAGE_BYTES) {
            writePage();
        }
    }

    /** Writes the last page and the dictionary, and returns the number of values that were clamped. */
    long finish() throws IOException {
        if (size > 0) {
            writePage();
        }
        if (needsDictionary) {
            page.clear();
            int entries = values.writeDictionary(page);
            pages.writeDictionaryPage(new DictionaryPage(pageBytes(), entries, Encoding.PLAIN));
        }
        return scale.clamped();
    }

    private void addValues(Vector vector, boolean setsNullLevels) {
        FlatVector source = vector instanceof DictionaryVector coded ? coded.dictionary() : vector.flat();
        int[] present = vector instanceof DictionaryVector coded ? coded.codes() : ALL_ROWS;
        int count = vector.size();
        boolean[] isNull = source.nulls();
        if (isNull != null) {
            count = 0;
            for (int i = 0; i < vector.size(); i++) {
                presentRows[count] = present[i];
                int defined = isNull[present[i]] ? 0 : 1;
                count += defined;
                if (setsNullLevels) {
                    definitions[size + i] = defined;
                }
            }
            present = presentRows;
        }
        if (count > 0) {
            values.add(source, present, count, vector instanceof DictionaryVector);
        }
        size += vector.size();
        nulls += vector.size() - count;
    }

    private void writePage() throws IOException {
        page.clear();
        if (column.getMaxRepetitionLevel() > 0) {
            page.writeLevels(repetitions, size, column.getMaxRepetitionLevel());
        }
        page.writeLevels(definitions, size, column.getMaxDefinitionLevel());
        Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
        statistics.incrementNumNulls(nulls);
        boolean hasIndices = InliningBarrier.call(() -> values.writePage(page, statistics));
        needsDictionary |= hasIndices;
        Encoding encoding = hasIndices ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        pages.writePage(pageBytes(), size, rows, statistics, Encoding.RLE, Encoding.RLE, encoding);
        size = 0;
        nulls = 0;
        rows = 0;
    }

    private BytesInput pageBytes() {
        return BytesInput.from(page.array(), 0, page.size());
    }

    private void reserve(int count) {
        if (size + count > definitions.length) {
            definitions = Arrays.copyOf(definitions, PageValues.grown(size + count));
        }
    }
}
