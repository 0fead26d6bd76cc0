package org.legacyfmt.testing.sqlite1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the rows under each key of one index, and writes its file at the end. */
final class IndexWriter {
    private final Path path;
    private final GdbmStyle style;
    private final int fileFormat;
    private final List<Integer> columns;
    private final HashBins entries;

    IndexWriter(Path path, GdbmStyle style, int fileFormat, List<Integer> columns) {
        this.path = path;
        this.style = style;
        this.fileFormat = fileFormat;
        this.columns = columns;
        this.entries = new HashBins(path + ".entries");
    }

    void add(byte[] rowKey, List<byte @Nullable []> values) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        for (int i = 0; i < columns.size(); i++) {
            byte[] value = values.get(columns.get(i));
            if (value != null) {
                entry.writeBytes(value);
            }
            entry.write(i + 1 < columns.size() ? '\t' : 0);
        }
        int hash = style.hash(entry.toByteArray());
        entry.writeBytes(rowKey);
        entries.add(hash, entry.toByteArray());
    }

    void write() {
        try (GdbmWriter file = new GdbmWriter(path, style)) {
            for (int bin = 0; bin < HashBins.COUNT; bin++) {
                Map<String, List<byte[]>> rowsByKey = new LinkedHashMap<>();
                for (byte[] entry : entries.drain(bin)) {
                    int keySize = entry.length - Integer.BYTES;
                    rowsByKey
                            .computeIfAbsent(new String(entry, 0, keySize, ISO_8859_1), key -> new ArrayList<>())
                            .add(Arrays.copyOfRange(entry, keySize, entry.length));
                }
                rowsByKey.forEach((key, rowKeys) -> file.put(key.getBytes(ISO_8859_1), data(rowKeys)));
            }
        }
    }

    /** In file format 2, several rows get a count and a block that doubles whenever it fills. */
    private byte[] data(List<byte[]> rowKeys) {
        boolean counted = fileFormat > 1 && rowKeys.size() > 1;
        int slots = counted ? 2 * Integer.highestOneBit(rowKeys.size()) : rowKeys.size();
        ByteBuffer data = ByteBuffer.allocate(slots * Integer.BYTES);
        if (counted) {
            data.order(style.order()).putInt(rowKeys.size());
        }
        rowKeys.forEach(data::put);
        return data.array();
    }
}
