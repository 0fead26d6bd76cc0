package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** An item of a list column, or a part of one. */
sealed interface Value {
    /** The number of items or rows, or -1 for a value that has none to index. */
    default int size() {
        return -1;
    }

    /** An item of a list, or a row of a table. */
    default Value at(int index) {
        throw new IllegalStateException("Not a list");
    }

    /** An atom or a vector of a type with a fixed width, as it is stored. */
    record Simple(QType type, byte[] bytes, boolean atom) implements Value {
        @Override
        public int size() {
            return atom ? -1 : bytes.length / type.width();
        }

        @Override
        public Value at(int index) {
            return new Simple(type, Arrays.copyOfRange(bytes, index * type.width(), (index + 1) * type.width()), true);
        }

        Vector decode(ColumnTarget target) {
            return Decoder.of(type, target).decode(ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN), atom ? 1 : size());
        }
    }

    /** A symbol or a vector of them. The empty name is null. */
    record Names(List<String> names, boolean atom) implements Value {
        /** Looks up the indices of an enumeration. */
        static Names resolve(Simple indices, Domain domain, String place, Allowance allowance) {
            int count = indices.bytes().length / indices.type().width();
            Vector symbols = new EnumerationDecoder(indices.type(), domain, place)
                    .decode(ByteBuffer.wrap(indices.bytes()).order(LITTLE_ENDIAN), count);
            List<String> names = new ArrayList<>();
            for (int row = 0; row < count; row++) {
                String name = Strings.nullToEmpty((String) Values.get(DataType.VARCHAR, symbols, row));
                allowance.takeValue();
                allowance.take(name.length());
                names.add(name);
            }
            return new Names(names, indices.atom());
        }

        @Override
        public int size() {
            return atom ? -1 : names.size();
        }

        @Override
        public Value at(int index) {
            return new Names(List.of(names.get(index)), true);
        }
    }

    /** A general list. */
    record Items(List<Value> items) implements Value {
        @Override
        public int size() {
            return items.size();
        }

        @Override
        public Value at(int index) {
            return items.get(index);
        }
    }

    /** A dictionary, or a keyed table if both sides are tables. */
    record Dictionary(Value keys, Value values) implements Value {
        static Dictionary checked(Value keys, Value values, QFile file, long offset) {
            if (keys.size() < 0 || keys.size() != values.size()) {
                throw file.damaged(offset, "the keys and the values of a dictionary differ in number");
            }
            return new Dictionary(keys, values);
        }
    }

    /** Columns of equal length. */
    record Table(Names names, List<Value> columns, int size) implements Value {
        static Table checked(Value names, Value columns, QFile file, long offset) {
            if (names instanceof Names symbols && columns instanceof Items list && names.size() == list.size()) {
                int rows = list.size() == 0 ? 0 : list.at(0).size();
                if (rows >= 0 && list.items().stream().allMatch(column -> column.size() == rows)) {
                    return new Table(symbols, list.items(), rows);
                }
            }
            throw file.damaged(offset, "a nested table is not a list of named columns of equal length");
        }

        @Override
        public Value at(int index) {
            return new Dictionary(names, new Items(Lists.transform(columns, column -> column.at(index))));
        }
    }

    /** Code: the source of a lambda, or the type of any other function. */
    record Code(String text) implements Value {
        static Value ofType(int type) {
            return new Code("q function of type " + type);
        }

        static Value primitive(int type, int number) {
            return type == TypeCodes.UNARY_PRIMITIVE && number == 0 ? new Nothing() : ofType(type);
        }
    }

    /** The generic null, {@code ::}. */
    record Nothing() implements Value {}
}
