package org.legacyfmt.sqlite1;

import static org.legacyfmt.core.vector.Batch.MAX_ROWS;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.sqlite1.storage.Records;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** The records of a lone GDBM file, as bytes. */
final class GdbmTable extends FormatTable {
    private static final TableDefinition DEFINITION = new TableDefinition(
            List.of(
                    new Column("key", DataType.VARBINARY, false, "datum", ""),
                    new Column("value", DataType.VARBINARY, false, "datum", "")),
            List.of("key"),
            List.of(),
            List.of(),
            "");

    private final String name;
    private final StoredFile file;

    GdbmTable(String name, StoredFile file) {
        this.name = name;
        this.file = file;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public TableDefinition definition() {
        return DEFINITION;
    }

    @Override
    public long estimatedRows() {
        return FilePart.estimateRows(file, DEFINITION.columns().size());
    }

    @Override
    public Scan planScan(ScanRequest request) {
        return FilePart.scan(
                file,
                file::recordCount,
                regions -> new RecordEnumerator(file, regions, GdbmTable::batches, request.columns()));
    }

    private static Iterator<Batch> batches(Records records) {
        return IntStream.iterate(0, first -> first < records.count(), first -> first + MAX_ROWS)
                .mapToObj(first -> batch(records, first, Math.min(MAX_ROWS, records.count() - first)))
                .iterator();
    }

    private static Batch batch(Records records, int first, int size) {
        int[] keyStarts = new int[size];
        int[] dataStarts = new int[size];
        int[] dataEnds = new int[size];
        for (int row = 0; row < size; row++) {
            keyStarts[row] = records.keyStart(first + row);
            dataStarts[row] = records.dataStart(first + row);
            dataEnds[row] = records.dataEnd(first + row);
        }
        return Batch.of(
                size,
                List.of(
                        new BytesVector(records.bytes(), keyStarts, dataStarts, null, size),
                        new BytesVector(records.bytes(), dataStarts, dataEnds, null, size)));
    }
}
