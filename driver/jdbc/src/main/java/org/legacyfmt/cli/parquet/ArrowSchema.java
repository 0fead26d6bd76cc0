package org.legacyfmt.cli.parquet;

import com.google.common.math.IntMath;
import com.google.flatbuffers.FlatBufferBuilder;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.legacyfmt.core.type.Kind;

/**
 * A file's columns as an Arrow schema. pyarrow, pandas and Polars read it from the footer, and so know a timespan from a
 * plain number.
 */
final class ArrowSchema {
    static final String FOOTER_KEY = "ARROW:schema";

    private static final int CONTINUATION = -1;
    private static final int DECIMAL_BITS = 128;

    /** A member of Arrow's union of types: its tag, and the offset of its table. */
    private record ArrowType(byte tag, int table) {}

    private final FlatBufferBuilder buffer = new FlatBufferBuilder();

    private ArrowSchema() {}

    /** The schema as a message of Arrow's streaming format, in Base64. */
    static String encode(List<ParquetField> fields) {
        byte[] message = new ArrowSchema().message(fields);
        int padded = IntMath.divide(message.length, Long.BYTES, RoundingMode.CEILING) * Long.BYTES;
        ByteBuffer framed = ByteBuffer.allocate(2 * Integer.BYTES + padded).order(ByteOrder.LITTLE_ENDIAN);
        return Base64.getEncoder()
                .encodeToString(
                        framed.putInt(CONTINUATION).putInt(padded).put(message).array());
    }

    private byte[] message(List<ParquetField> fields) {
        int schema = Schema.createSchema(
                buffer, Endianness.Little, Schema.createFieldsVector(buffer, offsets(fields)), 0, 0);
        buffer.finish(Message.createMessage(buffer, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
        return buffer.sizedByteArray();
    }

    private int[] offsets(List<ParquetField> fields) {
        return fields.stream().mapToInt(this::field).toArray();
    }

    private int field(ParquetField field) {
        int name = buffer.createString(field.name());
        ArrowType type = type(field);
        int children = Field.createChildrenVector(buffer, offsets(field.children()));
        int metadata = field.type().kind() == Kind.UUID ? extension("arrow.uuid") : 0;
        return Field.createField(buffer, name, true, type.tag(), type.table(), 0, children, metadata);
    }

    private ArrowType type(ParquetField field) {
        short unit = field.isInNanoseconds() ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND;
        return switch (field.type().kind()) {
            case NULL -> plain(Type.Null);
            case BOOLEAN -> plain(Type.Bool);
            case TINYINT -> integer(Byte.SIZE);
            case SMALLINT -> integer(Short.SIZE);
            case INTEGER -> integer(Integer.SIZE);
            case BIGINT -> integer(Long.SIZE);
            case DECIMAL ->
                new ArrowType(
                        Type.Decimal,
                        Decimal.createDecimal(
                                buffer, field.precision(), field.type().scale(), DECIMAL_BITS));
            case REAL -> new ArrowType(Type.FloatingPoint, FloatingPoint.createFloatingPoint(buffer, Precision.SINGLE));
            case DOUBLE ->
                new ArrowType(Type.FloatingPoint, FloatingPoint.createFloatingPoint(buffer, Precision.DOUBLE));
            case CHAR, VARCHAR, JSON, GEOGRAPHY -> plain(Type.Utf8);
            case VARBINARY -> plain(Type.Binary);
            case UUID ->
                new ArrowType(
                        Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(buffer, ParquetField.FIXED_BYTES));
            case DATE -> new ArrowType(Type.Date, Date.createDate(buffer, DateUnit.DAY));
            case TIME -> new ArrowType(Type.Time, Time.createTime(buffer, unit, Long.SIZE));
            case TIMESTAMP -> new ArrowType(Type.Timestamp, Timestamp.createTimestamp(buffer, unit, 0));
            case TIMESTAMP_TZ ->
                new ArrowType(Type.Timestamp, Timestamp.createTimestamp(buffer, unit, buffer.createString("UTC")));
            case DURATION -> new ArrowType(Type.Duration, Duration.createDuration(buffer, unit));
            case ARRAY -> plain(Type.List);
            case ROW, INTERVAL -> plain(Type.Struct_);
        };
    }

    private ArrowType integer(int bits) {
        return new ArrowType(Type.Int, Int.createInt(buffer, bits, true));
    }

    /** A type without parameters is an empty table. */
    private ArrowType plain(byte tag) {
        buffer.startTable(0);
        return new ArrowType(tag, buffer.endTable());
    }

    private int extension(String name) {
        return Field.createCustomMetadataVector(
                buffer, new int[] {entry("ARROW:extension:name", name), entry("ARROW:extension:metadata", "")});
    }

    private int entry(String key, String value) {
        return KeyValue.createKeyValue(buffer, buffer.createString(key), buffer.createString(value));
    }
}
