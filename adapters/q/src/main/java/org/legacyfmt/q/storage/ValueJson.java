package org.legacyfmt.q.storage;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/**
 * Writes a value as JSON. A table is an array of objects, with the keys first if it has any. A dictionary is an object
 * if its keys are symbols, and otherwise <code>{"keys":[...],"values":[...]}</code>.
 */
final class ValueJson {
    private final ColumnTarget target;
    private final Allowance allowance;
    private final StringBuilder json = new StringBuilder();

    private ValueJson(ColumnTarget target, Allowance allowance) {
        this.target = target;
        this.allowance = allowance;
    }

    /** Returns null for a null atom and for the generic null. */
    static @Nullable String of(Value value, ColumnTarget target, Allowance allowance) {
        ValueJson writer = new ValueJson(target, allowance);
        writer.write(value);
        String text = writer.json.toString();
        return text.equals("null") ? null : text;
    }

    private void write(Value value) {
        if (value instanceof Value.Simple simple) {
            writeSimple(simple);
        } else if (value instanceof Value.Dictionary dictionary) {
            writeDictionary(dictionary.keys(), dictionary.values());
        } else if (value.size() >= 0) {
            writeEach("[", value.size(), index -> write(value.at(index)), "]");
        } else if (value instanceof Value.Names symbol && !symbol.names().get(0).isEmpty()) {
            writeString(symbol.names().get(0));
        } else if (value instanceof Value.Code code) {
            writeString(code.text());
        } else {
            append("null");
        }
    }

    private void writeSimple(Value.Simple simple) {
        if (simple.type() == QType.CHAR && !simple.atom()) {
            writeString(target.decodeText(simple.bytes(), 0, simple.bytes().length));
            return;
        }
        if (simple.type() == QType.BYTE) {
            // Bytes are allowed for as they are stored, and only here become longs.
            allowance.take((long) simple.bytes().length * Long.BYTES);
        }
        DataType type = simple.type().sqlType();
        Vector elements = simple.decode(target);
        IntConsumer element = index -> append(ValueText.json(type, Values.get(type, elements, index)));
        if (simple.atom()) {
            element.accept(0);
        } else {
            writeEach("[", elements.size(), element, "]");
        }
    }

    private void writeDictionary(Value keys, Value values) {
        if (keys instanceof Value.Table left && values instanceof Value.Table right) {
            List<String> names = ImmutableList.copyOf(
                    Iterables.concat(left.names().names(), right.names().names()));
            List<Value> columns = ImmutableList.copyOf(Iterables.concat(left.columns(), right.columns()));
            write(new Value.Table(new Value.Names(names, false), columns, left.size()));
        } else if (keys instanceof Value.Names symbols) {
            writeEach("{", symbols.size(), index -> writeMember(symbols.names().get(index), values.at(index)), "}");
        } else {
            writeDictionary(new Value.Names(List.of("keys", "values"), false), new Value.Items(List.of(keys, values)));
        }
    }

    private void writeMember(String name, Value value) {
        writeString(name);
        append(":");
        write(value);
    }

    private void writeEach(String open, int count, IntConsumer writer, String close) {
        append(open);
        for (int index = 0; index < count; index++) {
            append(index == 0 ? "" : ",");
            writer.accept(index);
        }
        append(close);
    }

    private void writeString(String text) {
        // Escapes make a string up to six times as long, so room is taken before they are written.
        allowance.take(5L * CharMatcher.javaIsoControl().countIn(text));
        append(ValueText.json(DataType.VARCHAR, text));
    }

    private void append(String text) {
        allowance.take(text.length());
        json.append(text);
    }
}
