package org.legacyfmt.hyper.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.ConstantValues;
import org.legacyfmt.core.block.DecodeBuffers;
import org.legacyfmt.core.block.DictionaryValues;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.block.ValueDictionary;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Text that is made from what is stored: a code point, a string that lacks its padding, or a geography. */
final class RenderedValues implements ColumnValues {
    /** A dictionary whose text stays below this is rendered once; otherwise only the rows asked for are. */
    private static final long MAX_RENDERED_DICTIONARY = 4 << 20;

    private static final int MAX_CHARACTER_BYTES = 4;

    private final ColumnValues stored;
    private final HyperAttribute attribute;
    private final Place place;

    private RenderedValues(ColumnValues stored, HyperAttribute attribute, Place place) {
        this.stored = stored;
        this.attribute = attribute;
        this.place = place;
    }

    static ColumnValues ifNeeded(ColumnValues stored, HyperAttribute attribute, Place place) {
        Kind kind = attribute.type().kind();
        if (kind != Kind.CHAR && kind != Kind.GEOGRAPHY) {
            return stored;
        }
        RenderedValues rendered = new RenderedValues(stored, attribute, place);
        if (stored instanceof ConstantValues constant) {
            return new ConstantValues(rendered.render(constant.value()));
        }
        // The engine can leave an empty entry, which no row uses, in a dictionary of geographies.
        if (kind == Kind.CHAR
                && stored instanceof DictionaryValues coded
                && coded.dictionary().size() * rendered.longestValue() <= MAX_RENDERED_DICTIONARY) {
            FlatVector entries = rendered.render(coded.dictionary().entries());
            return new DictionaryValues(new ValueDictionary(attribute.type(), entries, false), coded.codes());
        }
        return rendered;
    }

    /** A bound on the bytes of one value as it is shown, given one on its stored bytes. */
    static long longest(HyperAttribute attribute, long stored) {
        if (attribute.stored() == StoredType.CHAR1) {
            return MAX_CHARACTER_BYTES;
        }
        return switch (attribute.type().kind()) {
            case CHAR -> stored + attribute.type().precision();
            case GEOGRAPHY -> stored * Geography.MAX_GROWTH;
            default -> stored;
        };
    }

    @Override
    public Vector read(RowSelection rows, DecodeBuffers buffers) {
        return render(stored.read(rows, buffers));
    }

    @Override
    public long longestValue() {
        return longest(attribute, stored.longestValue());
    }

    @Override
    public long retainedBytes() {
        return stored.retainedBytes();
    }

    private FlatVector render(Vector vector) {
        VectorBuilder builder = new VectorBuilder(attribute.type(), vector.size());
        for (int row = 0; row < vector.size(); row++) {
            if (vector.isNull(row)) {
                builder.appendNull();
            } else {
                byte[] text = render(vector, row);
                builder.appendBytes(text, 0, text.length);
            }
        }
        return builder.build();
    }

    private byte[] render(Vector vector, int row) {
        if (vector instanceof DictionaryVector coded) {
            return render(coded.dictionary(), coded.codes()[row]);
        }
        if (vector instanceof LongVector codePoints) {
            return character((int) codePoints.values()[row]);
        }
        byte[] value = ((BytesVector) vector).bytes(row);
        return attribute.stored() == StoredType.CHAR
                ? pad(value)
                : Geography.toText(value, place).getBytes(UTF_8);
    }

    private byte[] character(int codePoint) {
        if (Character.getType(codePoint) == Character.SURROGATE) {
            throw place.damaged("it holds half of a surrogate pair");
        }
        return Character.toString(codePoint == 0 ? ' ' : codePoint).getBytes(UTF_8);
    }

    private byte[] pad(byte[] text) {
        int missing = attribute.type().precision();
        for (byte part : text) {
            missing -= StoredText.isContinuation(part) ? 0 : 1;
        }
        BlockLimits.checkValue((long) text.length + missing, place);
        byte[] padded = Arrays.copyOf(text, text.length + Math.max(missing, 0));
        Arrays.fill(padded, text.length, padded.length, (byte) ' ');
        return padded;
    }
}
