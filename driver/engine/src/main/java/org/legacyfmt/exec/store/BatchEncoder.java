package org.legacyfmt.exec.store;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * Writes a batch for a spill file: its size, and for each column a flag and the NULLs if there are any, a flag for
 * objects, and the values. Objects are written as vectors of their parts.
 */
final class BatchEncoder {
    /** A column's two flags, and the width and the least of its longs. */
    private static final int HEADER_BYTES = 3 + Long.BYTES;

    private ByteBuffer out;

    private BatchEncoder(int expectedBytes) {
        out = ByteBuffer.allocate(expectedBytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The bytes up to the result's position. */
    static ByteBuffer encode(Batch batch, List<DataType> types) {
        BatchEncoder encoder = new BatchEncoder(Integer.BYTES + (HEADER_BYTES + batch.size() * 9) * types.size());
        encoder.out.putInt(batch.size());
        for (int column = 0; column < types.size(); column++) {
            encoder.write(types.get(column), batch.column(column).flat());
        }
        return encoder.out;
    }

    private void write(DataType type, FlatVector vector) {
        int size = vector.size();
        makeRoom(HEADER_BYTES + size * 9L);
        putFlag(vector.mayHaveNulls());
        for (int row = 0; row < size && vector.mayHaveNulls(); row++) {
            putFlag(vector.isNull(row));
        }
        putFlag(vector instanceof ObjectVector);
        if (vector instanceof LongVector longs) {
            putLongs(longs);
        } else if (vector instanceof DoubleVector doubles) {
            out.asDoubleBuffer().put(doubles.values(), 0, size);
            out.position(out.position() + size * Double.BYTES);
        } else if (vector instanceof BytesVector bytes) {
            for (int row = 0; row < size; row++) {
                int length = bytes.isNull(row) ? 0 : bytes.ends()[row] - bytes.starts()[row];
                putBytes(bytes.data(), bytes.starts()[row], length);
            }
        } else {
            for (int row = 0; row < size; row++) {
                if (!vector.isNull(row)) {
                    writeObject(type, ((ObjectVector) vector).get(row));
                }
            }
        }
    }

    private void putLongs(LongVector longs) {
        PackedLongs packed = PackedLongs.of(longs);
        out.put((byte) packed.width()).putLong(packed.least()).put(packed.bytes());
    }

    private void writeObject(DataType type, Object value) {
        makeRoom(3 * Long.BYTES);
        if (value instanceof BigInteger units) {
            byte[] bytes = units.toByteArray();
            putBytes(bytes, 0, bytes.length);
        } else if (value instanceof Interval interval) {
            out.putInt(interval.months()).putInt(interval.days());
            out.putLong(interval.time().toSeconds()).putInt(interval.time().toNanosPart());
        } else if (type.kind() == Kind.ARRAY) {
            List<?> elements = (List<?>) value;
            VectorBuilder builder = new VectorBuilder(type.element(), elements.size());
            elements.forEach(builder::append);
            out.putInt(elements.size());
            write(type.element(), builder.build());
        } else {
            for (int field = 0; field < type.children().size(); field++) {
                DataType fieldType = type.children().get(field);
                write(fieldType, Values.single(fieldType, ((List<?>) value).get(field)));
            }
        }
    }

    private void putFlag(boolean flag) {
        out.put((byte) (flag ? 1 : 0));
    }

    private void putBytes(byte[] bytes, int start, int length) {
        makeRoom((long) Integer.BYTES + length);
        out.putInt(length).put(bytes, start, length);
    }

    private void makeRoom(long bytes) {
        if (out.remaining() < bytes) {
            int capacity = ColumnStore.grown(out.capacity(), out.position() + bytes);
            out = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(out.flip());
        }
    }
}
