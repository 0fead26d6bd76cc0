package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.BitSet;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * A symbol file: a domain, a {@code .d} or the symbols of an anymap.
 *
 * <pre>ff 01 0b | attribute:1 | count:4 | names, each ending in a NUL</pre>
 *
 * The count is often zero or stale, so the names run to the end of the file.
 */
final class Symbols implements Domain, Cache.Entry {
    static final int HEADER = 8;

    private static final int BYTES_PER_NAME = 2 * Integer.BYTES + 1;

    private final FileStamp stamp;
    private final Charset charset;
    /** The names as they are stored, and then a NULL. */
    private final BytesVector stored;
    /** Names that the character set cannot decode. They are an error only in a column that uses them. */
    private final BitSet malformed = new BitSet();

    /** As {@link #stored}, in UTF-8. An empty name is NULL. */
    private final BytesVector dictionary;

    private Symbols(FileStamp stamp, Charset charset, byte[] bytes, Allowance allowance) {
        this.stamp = stamp;
        this.charset = charset;
        this.stored = split(bytes, allowance);
        this.dictionary = StoredText.isUtf8(charset, bytes, HEADER, bytes.length) ? stored : transcode(allowance);
    }

    static Symbols read(FileStamp stamp, ReadContext context) {
        try (QFile file = QFile.open(stamp, context)) {
            return read(file, context);
        }
    }

    static Symbols read(QFile file, ReadContext context) {
        checkHeader(file);
        Allowance allowance = Allowance.forSymbols(file.path());
        allowance.take(file.size());
        return new Symbols(file.source().stamp(), context.charset(), file.copy(0, (int) file.size()), allowance);
    }

    static void checkHeader(QFile file) {
        if (FileKind.of(file) != FileKind.SYMBOLS || file.size() < HEADER) {
            throw file.damaged(0, "it does not start as a list of symbols");
        }
    }

    @Override
    public FileStamp stamp() {
        return stamp;
    }

    @Override
    public int size() {
        return stored.size() - 1;
    }

    /** The count in the header, which may be too small. */
    int storedCount() {
        return ByteBuffer.wrap(stored.data()).order(LITTLE_ENDIAN).getInt(4);
    }

    /** The name at an index that has been checked. */
    String name(int index, String place) {
        return malformed.get(index) ? decode(index, place) : dictionary.text(index);
    }

    @Override
    public DictionaryVector lookUp(int[] indices, int count, String place) {
        for (int i = 0; !malformed.isEmpty() && i < count; i++) {
            if (malformed.get(indices[i])) {
                decode(indices[i], place);
            }
        }
        return new DictionaryVector(dictionary, indices, count);
    }

    @Override
    public long retainedBytes() {
        return stored.retainedBytes() + (stored.equals(dictionary) ? 0 : dictionary.retainedBytes());
    }

    private static BytesVector split(byte[] bytes, Allowance allowance) {
        int count = 0;
        for (int at = HEADER; at < bytes.length; at++) {
            count += bytes[at] == 0 ? 1 : 0;
        }
        allowance.take((long) count * BYTES_PER_NAME);
        int[] starts = new int[count + 1];
        int[] ends = new int[count + 1];
        boolean[] nulls = new boolean[count + 1];
        int at = HEADER;
        for (int index = 0; index < count; index++) {
            starts[index] = at;
            while (bytes[at] != 0) {
                at++;
            }
            ends[index] = at++;
            nulls[index] = starts[index] == ends[index];
        }
        nulls[count] = true;
        return new BytesVector(bytes, starts, ends, nulls, count + 1);
    }

    private BytesVector transcode(Allowance allowance) {
        allowance.take(stored.retainedBytes() + stored.data().length);
        VectorBuilder names = new VectorBuilder(DataType.VARCHAR, stored.size());
        for (int index = 0; index < stored.size(); index++) {
            try {
                names.append(stored.isNull(index) ? null : decode(index, ""));
            } catch (FormatException e) {
                malformed.set(index);
                names.appendNull();
            }
        }
        return (BytesVector) names.build();
    }

    private String decode(int index, String place) {
        return StoredText.decode(charset, stored.data(), stored.starts()[index], stored.ends()[index], place);
    }
}
