package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Decodes chars as codes into a dictionary of all 256 bytes. The space is null. */
final class CharDecoder implements Decoder {
    private static final Map<Charset, FlatVector> DICTIONARIES = new ConcurrentHashMap<>();

    private final ColumnTarget target;
    private final FlatVector dictionary;
    private int[] codes = {};

    CharDecoder(ColumnTarget target) {
        this.target = target;
        this.dictionary = DICTIONARIES.computeIfAbsent(target.context().charset(), CharDecoder::dictionary);
    }

    @Override
    public DictionaryVector decode(ByteBuffer elements, int count) {
        if (codes.length < count) {
            codes = new int[count];
        }
        for (int i = 0; i < count; i++) {
            int code = elements.get(i) & 0xff;
            if (dictionary.isNull(code) && code != ' ') {
                target.checkText(new byte[] {(byte) code}, 0, 1);
            }
            codes[i] = code;
        }
        return new DictionaryVector(dictionary, codes, count);
    }

    /** A byte that is no character by itself gets a NULL, and is decoded again for the error if it is ever met. */
    private static FlatVector dictionary(Charset charset) {
        VectorBuilder characters = new VectorBuilder(DataType.VARCHAR, 256);
        for (int code = 0; code < 256; code++) {
            try {
                characters.append(code == ' ' ? null : StoredText.decode(charset, new byte[] {(byte) code}, 0, 1, ""));
            } catch (FormatException e) {
                characters.appendNull();
            }
        }
        return characters.build();
    }
}
