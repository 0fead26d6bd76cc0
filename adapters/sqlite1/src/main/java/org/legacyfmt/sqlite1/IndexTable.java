package org.legacyfmt.sqlite1;

import static org.legacyfmt.core.vector.Batch.MAX_ROWS;

import com.google.common.collect.AbstractIterator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.sqlite1.storage.CreateIndex;
import org.legacyfmt.sqlite1.storage.IndexEntries;
import org.legacyfmt.sqlite1.storage.Records;
import org.legacyfmt.sqlite1.storage.StoredFile;
import org.legacyfmt.sqlite1.storage.StoredIndex;
import org.legacyfmt.sqlite1.typing.TextCodec;

/** The entries of an index, as a system table: one row for each row that a key leads to. */
final class IndexTable extends FormatTable {
    private static final List<Column> COLUMNS = List.of(
            new Column("key", DataType.VARCHAR, false, "text", "The indexed values, separated by tabs"),
            new Column("rowid", DataType.INTEGER, false, "int", "The GDBM key of the row"));
    private static final int MAX_BATCH_BYTES = 1 << 20;

    private final String name;
    private final CreateIndex declaration;
    private final StoredFile file;
    private final int fileFormat;
    private final TextCodec codec;

    IndexTable(String name, CreateIndex declaration, StoredFile file, int fileFormat, TextCodec codec) {
        this.name = name;
        this.declaration = declaration;
        this.file = file;
        this.fileFormat = fileFormat;
        this.codec = codec;
    }

    CreateIndex declaration() {
        return declaration;
    }

    StoredIndex beside(StoredFile table, int tableColumns, List<Integer> columns) {
        return new StoredIndex(file, fileFormat, table, tableColumns, columns);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public TableType type() {
        return TableType.SYSTEM_TABLE;
    }

    @Override
    public TableDefinition definition() {
        String remarks = "The entries of an index on " + codec.decodeLeniently(declaration.table());
        return new TableDefinition(COLUMNS, List.of(), List.of(), List.of(), remarks);
    }

    @Override
    public long estimatedRows() {
        return FilePart.estimateRows(file, 1);
    }

    @Override
    public Scan planScan(ScanRequest request) {
        boolean readsKeys = request.columns().contains(0);
        return FilePart.scan(
                file,
                this::countEntries,
                regions ->
                        new RecordEnumerator(file, regions, records -> batches(records, readsKeys), request.columns()));
    }

    long countEntries() {
        long count = 0;
        for (int region : file.regions()) {
            for (IndexEntries entries = new IndexEntries(file.read(region), fileFormat); entries.next(); ) {
                count++;
            }
        }
        return count;
    }

    private Iterator<Batch> batches(Records records, boolean readsKeys) {
        IndexEntries entries = new IndexEntries(records, fileFormat);
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Batch computeNext() {
                Batch batch = nextBatch(entries, readsKeys);
                return batch.size() == 0 ? endOfData() : batch;
            }
        };
    }

    private Batch nextBatch(IndexEntries entries, boolean readsKeys) {
        int[] starts = new int[MAX_ROWS];
        int[] ends = new int[MAX_ROWS];
        long[] rowKeys = new long[MAX_ROWS];
        int size = 0;
        for (int bytes = 0; size < MAX_ROWS && bytes < MAX_BATCH_BYTES && entries.next(); size++) {
            starts[size] = entries.keyStart();
            ends[size] = entries.keyEnd();
            rowKeys[size] = entries.rowKey();
            bytes += ends[size] - starts[size];
        }
        BytesVector keys = new BytesVector(entries.bytes(), starts, ends, null, size);
        String place = "Column key of index " + name + " (" + file.path() + ")";
        return Batch.of(
                size, List.of(readsKeys ? codec.toUtf8(keys, place) : keys, new LongVector(rowKeys, null, size)));
    }
}
