package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import org.legacyfmt.core.vector.Vector;

/** Turns elements of a fixed width into a vector, whose arrays it reuses for the next. */
interface Decoder {
    /** Decodes {@code count} elements from a little-endian buffer that starts with them. */
    Vector decode(ByteBuffer elements, int count);

    static Decoder of(QType type, ColumnTarget target) {
        return switch (type) {
            case REAL, FLOAT -> new FloatDecoder(type);
            case GUID -> new GuidDecoder();
            case CHAR -> new CharDecoder(target);
            case SYMBOL -> throw new IllegalArgumentException("Symbols have no fixed width");
            default -> new IntegerDecoder(type);
        };
    }
}
