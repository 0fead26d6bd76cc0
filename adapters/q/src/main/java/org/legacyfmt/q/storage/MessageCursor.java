package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.legacyfmt.core.FormatException;

/**
 * Walks the items of a log. A message is the list {@code (function; `table; payload)}, and has no length in front.
 *
 * <p>A signature is interned by its bytes, so that a message costs one hash lookup and no decoding.
 *
 * @param <T> what the caller keeps for each signature
 */
final class MessageCursor<T> {
    private static final int CALL_LENGTH = 3;
    private static final int MAX_NAMES_BYTES = 1 << 20;

    private final QFile file;
    private final ReadContext context;
    private final SerializedValues values;
    private final Payload payload;
    private final Function<MessageSignature, T> resolver;
    private final Map<ByteBuffer, T> interned = new HashMap<>();
    private ByteBuffer key = ByteBuffer.allocate(256);
    private int callKeyLength;

    private long end;
    private long functionStart;
    private long tableStart;
    private long payloadStart;
    private int payloadsLeft;
    private boolean listOfRows;

    /** What an item of a log is. */
    enum Item {
        MESSAGE,
        /** A call whose last item is not rows. */
        OTHER_CALL,
        NO_CALL
    }

    MessageCursor(QFile file, long start, ReadContext context, Function<MessageSignature, T> resolver) {
        this.file = file;
        this.context = context;
        this.values = new SerializedValues(file, start);
        this.payload = new Payload(file, values);
        this.resolver = resolver;
        this.end = start;
    }

    /** Steps over a message's function and table, if the value at the cursor starts as a message. */
    static boolean skipCall(SerializedValues values) {
        if (values.readType() != TypeCodes.LIST || values.readLength(1) != CALL_LENGTH) {
            return false;
        }
        values.skip(0);
        if (values.readType() != -QType.SYMBOL.code()) {
            return false;
        }
        values.skipSymbol();
        return true;
    }

    /** Where the current item ends, and the next one starts. */
    long end() {
        return end;
    }

    Payload payload() {
        return payload;
    }

    /** Steps over the whole of the next item, so that one that is cut off fails before any of its rows is seen. */
    Item nextItem() {
        long start = end;
        values.seek(start);
        Item item = !skipCall(values) ? Item.NO_CALL : readPayload() ? Item.MESSAGE : Item.OTHER_CALL;
        if (item != Item.MESSAGE) {
            payloadsLeft = 0;
            values.seek(start);
            values.skip(0);
        }
        end = values.position();
        functionStart = start + SerializedValues.LIST_HEADER;
        callKeyLength = 0;
        return item;
    }

    /** Moves to the next payload of the current message, which has several only if it is a list of rows. */
    boolean nextPayload() {
        if (payloadsLeft == 0) {
            return false;
        }
        if (callKeyLength == 0) {
            startKey();
        }
        if (listOfRows) {
            values.seek(payloadStart);
            payload.readRow();
            payloadStart = values.position();
        }
        payloadsLeft--;
        return true;
    }

    /** What the caller keeps for the signature of the current payload. */
    T signature() {
        key.clear().position(callKeyLength);
        for (long names : payload.nameLists()) {
            values.seek(names);
            values.skip(0);
            addToKey(names, values.position());
        }
        reserve(1 + 2 * payload.width());
        key.put((byte) 0);
        for (int column = 0; column < payload.width(); column++) {
            QColumnType type = payload.field(column).type;
            key.put((byte) type.form().ordinal()).put((byte) type.element().code());
        }
        T known = interned.get(key.flip());
        if (known == null) {
            known = resolver.apply(decodeSignature());
            interned.put(ByteBuffer.allocate(key.limit()).put(key).flip(), known);
        }
        return known;
    }

    private boolean readPayload() {
        long start = values.position();
        listOfRows = payload.skipRows();
        payloadStart = start;
        if (listOfRows) {
            payloadsLeft = file.int32(start + 2);
            return true;
        }
        payloadsLeft = 1;
        values.seek(start);
        return payload.read();
    }

    private void startKey() {
        values.seek(functionStart);
        boolean named = isName(values.peekType());
        values.skip(0);
        tableStart = values.position();
        key.clear();
        addToKey(named ? functionStart : tableStart, payloadStart);
        callKeyLength = key.position();
        payloadStart += listOfRows ? SerializedValues.LIST_HEADER : 0;
    }

    private void addToKey(long from, long to) {
        if (to - from > MAX_NAMES_BYTES) {
            throw FormatException.overLimit(file.path(), "the names in a message take more than 1 MiB");
        }
        int length = (int) (to - from);
        reserve(length);
        int at = file.load(from, length);
        key.put(file.window(), at, length);
    }

    private void reserve(int bytes) {
        if (key.remaining() < bytes) {
            key = ByteBuffer.allocate(2 * (key.position() + bytes)).put(key.flip());
        }
    }

    private MessageSignature decodeSignature() {
        ColumnTarget text =
                ColumnTarget.withoutDomains(QColumnType.STRING, file.path().toString(), context);
        Allowance allowance = Allowance.forItems(file.path());
        List<String> names = new ArrayList<>();
        for (long start : payload.nameLists()) {
            names.addAll(readNames(start, text, allowance));
        }
        List<QColumnType> types = new ArrayList<>();
        for (int column = 0; column < payload.width(); column++) {
            types.add(payload.field(column).type);
        }
        values.seek(functionStart);
        String function = isName(values.peekType())
                ? readNames(functionStart, text, allowance).get(0)
                : "";
        return new MessageSignature(
                function, readNames(tableStart, text, allowance).get(0), List.copyOf(names), List.copyOf(types));
    }

    /** Reads a symbol, a vector of them, or a string. */
    private List<String> readNames(long start, ColumnTarget text, Allowance allowance) {
        values.seek(start);
        Value value = values.read(text, allowance, 0);
        return value instanceof Value.Simple string
                ? List.of(text.decodeText(string.bytes(), 0, string.bytes().length))
                : ((Value.Names) value).names();
    }

    private static boolean isName(int type) {
        return type == -QType.SYMBOL.code() || type == QType.CHAR.code();
    }
}
