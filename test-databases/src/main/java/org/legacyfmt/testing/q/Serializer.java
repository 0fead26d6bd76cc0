package org.legacyfmt.testing.q;

import java.nio.charset.Charset;
import java.util.List;

/** Writes values in the form that follows {@code ff 01}. */
final class Serializer {
    static final int TABLE = 98;
    static final int DICTIONARY = 99;
    static final int PRIMITIVE = 101;

    private static final int LAMBDA = 100;

    private Serializer() {}

    static void write(QValue value, ByteOutput sink, Charset charset) {
        if (value instanceof QValue.Atom atom) {
            atom.type().write(atom.value(), sink.octets(-atom.type().code), charset);
        } else if (value instanceof QValue.Elements vector) {
            listHeader(vector.type().code, 0, vector.elements().size(), sink);
            vector.elements().forEach(element -> vector.type().write(element, sink, charset));
        } else if (value instanceof QValue.Text text) {
            byte[] bytes = text.text().getBytes(charset);
            listHeader(ElementType.CHAR.code, 0, bytes.length, sink).bytes(bytes);
        } else if (value instanceof QValue.Items list) {
            listHeader(0, 0, list.items().size(), sink);
            list.items().forEach(item -> write(item, sink, charset));
        } else if (value instanceof QValue.Dictionary dictionary) {
            write(dictionary.keys(), sink.octets(DICTIONARY), charset);
            write(dictionary.values(), sink, charset);
        } else if (value instanceof QValue.Table table) {
            tableHeader(table.names(), sink, charset);
            table.columns().forEach(column -> write(column, sink, charset));
        } else if (value instanceof QValue.Lambda lambda) {
            write(new QValue.Text(lambda.source()), sink.octets(LAMBDA, 0), charset);
        } else {
            sink.octets(PRIMITIVE, ((QValue.Primitive) value).number());
        }
    }

    /** Writes all of a table that precedes its columns. */
    static void tableHeader(List<String> names, ByteOutput sink, Charset charset) {
        write(new QValue.Elements(ElementType.SYMBOL, names), sink.octets(TABLE, 0, DICTIONARY), charset);
        listHeader(0, 0, names.size(), sink);
    }

    static ByteOutput listHeader(int type, int attribute, long count, ByteOutput sink) {
        return sink.octets(type, attribute).number(count, Integer.BYTES);
    }
}
