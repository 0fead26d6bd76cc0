package org.legacyfmt.tde.storage;

import org.legacyfmt.core.io.DataFile;

/**
 * Where a column's data lies.
 *
 * @param dictionary the array or the heap; empty if the cells are the values
 */
record ColumnStreams(ColumnDescriptor descriptor, ByteRange data, CellStream cells, ByteRange dictionary) {
    static ColumnStreams open(DataFile file, StreamDirectory table, ColumnDescriptor column) {
        PropertyMap properties = column.properties();
        ByteRange data = table.stream(file, properties.text("data-file"), column.place());
        CellStream cells = CellStream.open(file, data, column.encoding(), column.cellWidth(), column.place());
        ByteRange dictionary = column.hasTokens() && cells.rows() > 0
                ? table.stream(file, properties.text("dict-file"), column.place())
                : new ByteRange(0, 0);
        return new ColumnStreams(column, data, cells, dictionary);
    }

    /** What holding the array or the heap in memory is expected to take. */
    long dictionaryBytes() {
        BuiltinType builtin = descriptor.builtin();
        return builtin == null
                ? HeapDictionary.expectedBytes(dictionary, descriptor)
                : ArrayDictionary.expectedBytes(dictionary, builtin);
    }

    TokenDictionary readDictionary(DataFile file) {
        BuiltinType builtin = descriptor.builtin();
        return builtin == null
                ? new HeapDictionary(dictionary.readAll(file, descriptor.place()), descriptor)
                : ArrayDictionary.read(file, dictionary, descriptor, builtin);
    }
}
