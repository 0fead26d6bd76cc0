package org.legacyfmt.cli.parquet;

import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** Writes vectors to one primitive column of a row group. */
final class LeafWriter {
    private static final int[] ZEROS = new int[Batch.MAX_ROWS];

    private final ColumnWriter writer;
    private final PrimitiveTypeName storage;
    private final int defined;
    private final UnitScale scale;
    private final byte[] fixed = new byte[ParquetField.FIXED_BYTES];

    LeafWriter(ParquetField field, ColumnDescriptor column, ColumnWriter writer) {
        this.writer = writer;
        storage = column.getPrimitiveType().getPrimitiveTypeName();
        defined = column.getMaxDefinitionLevel();
        scale = UnitScale.of(field);
    }

    /** Writes a column that is not nested. */
    void write(Vector vector) {
        int[] zeros = vector.size() <= ZEROS.length ? ZEROS : new int[vector.size()];
        write(vector, zeros, zeros);
    }

    /** Each value has a repetition level, and each NULL a definition level. */
    void write(Vector vector, int[] repetitions, int[] definitions) {
        FlatVector values = vector instanceof DictionaryVector coded ? coded.dictionary() : vector.flat();
        int[] codes = vector instanceof DictionaryVector coded ? coded.codes() : null;
        for (int i = 0; i < vector.size(); i++) {
            int row = codes == null ? i : codes[i];
            if (values.isNull(row)) {
                writer.writeNull(repetitions[i], definitions[i]);
            } else {
                writeValue(values, row, repetitions[i]);
            }
        }
    }

    long clamped() {
        return scale.clamped();
    }

    private void writeValue(FlatVector values, int row, int repetition) {
        switch (storage) {
            case BOOLEAN -> writer.write(scale.toLong(values, row) != 0, repetition, defined);
            case INT32 -> writer.write(Math.toIntExact(scale.toLong(values, row)), repetition, defined);
            case INT64 -> writer.write(scale.toLong(values, row), repetition, defined);
            case FLOAT -> writer.write((float) ((DoubleVector) values).values()[row], repetition, defined);
            case DOUBLE -> writer.write(((DoubleVector) values).values()[row], repetition, defined);
            default -> writer.write(binary(values, row), repetition, defined);
        }
    }

    /** Marked as reused, so that the statistics copy what they keep rather than hold on to a whole batch. */
    private Binary binary(FlatVector values, int row) {
        if (values instanceof BytesVector bytes) {
            int start = bytes.starts()[row];
            return Binary.fromReusedByteArray(bytes.data(), start, bytes.ends()[row] - start);
        }
        BigInteger units = scale.toBigInteger(values, row);
        byte[] digits = units.toByteArray();
        Arrays.fill(fixed, (byte) (units.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, fixed, fixed.length - digits.length, digits.length);
        return Binary.fromReusedByteArray(fixed, 0, fixed.length);
    }
}
