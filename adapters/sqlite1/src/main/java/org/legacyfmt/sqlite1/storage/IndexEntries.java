package org.legacyfmt.sqlite1.storage;

/**
 * A cursor over records of an index file, which stops at each pair of a key and a row.
 *
 * <pre>
 * key:  the indexed values, separated by tabs and ended by a zero byte
 * data: one row key; or a count, that many row keys, and spare slots (file format 1: only the row keys)
 * </pre>
 */
public final class IndexEntries {
    public static final byte SEPARATOR = '\t';

    private final Records records;
    private final int fileFormat;
    private int record = -1;
    private int position;
    private int end;
    private boolean counted;
    private int rowKey;

    public IndexEntries(Records records, int fileFormat) {
        this.records = records;
        this.fileFormat = fileFormat;
    }

    public boolean next() {
        do {
            while (position == end) {
                if (record + 1 == records.count()) {
                    return false;
                }
                enterNextRecord();
            }
            rowKey = records.intAt(position);
            position += Integer.BYTES;
        } while (counted && rowKey == 0);
        return true;
    }

    public byte[] bytes() {
        return records.bytes();
    }

    public int keyStart() {
        return records.keyStart(record);
    }

    /** Where the key's zero byte is. */
    public int keyEnd() {
        return records.dataStart(record) - 1;
    }

    public int rowKey() {
        return rowKey;
    }

    private void enterNextRecord() {
        record++;
        if (keyEnd() < keyStart() || records.bytes()[keyEnd()] != 0) {
            throw records.damaged(record, "an index key has no end");
        }
        position = records.dataStart(record);
        int size = records.dataEnd(record) - position;
        if (size % Integer.BYTES != 0) {
            throw records.damaged(record, "a list of row keys is " + size + " bytes long");
        }
        int keys = size / Integer.BYTES;
        counted = fileFormat > 1 && keys > 1;
        if (counted) {
            // Like the engine, believe the count only as far as there are slots.
            keys = Math.max(0, Math.min(records.intAt(position), keys - 1));
            position += Integer.BYTES;
        }
        end = position + keys * Integer.BYTES;
    }
}
