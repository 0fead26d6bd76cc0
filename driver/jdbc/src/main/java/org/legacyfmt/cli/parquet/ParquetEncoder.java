package org.legacyfmt.cli.parquet;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.legacyfmt.cli.encode.Encoder;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.sql.ResultColumn;

/** Writes one Parquet file. Each chunk becomes a row group, with dictionaries, statistics and page checksums. */
public final class ParquetEncoder implements Encoder {
    private static final String SCHEMA_NAME = "schema";
    private static final long ROW_GROUP_BYTES = 20 << 20;
    private static final long ROW_GROUP_BYTES_PER_COLUMN = 1 << 20;
    private static final long MAX_ROW_GROUP_BYTES = Heap.SIZE / 11;
    private static final int STATISTICS_BYTES = 64;

    private final List<ParquetField> fields = new ArrayList<>();
    private final MessageType schema;
    private final Codec codec;
    private final ParquetFileWriter file;

    /** Writes the file's first bytes. */
    public ParquetEncoder(OutputStream out, List<ResultColumn> columns, Codec codec) throws IOException {
        for (String name : fieldNames(columns.stream().map(ResultColumn::label).toList())) {
            fields.add(new ParquetField(name, columns.get(fields.size()).type()));
        }
        this.schema = new MessageType(
                SCHEMA_NAME, fields.stream().map(ParquetField::parquetType).toList());
        this.codec = codec;
        file = new ParquetFileWriter(
                new StreamOutputFile(out),
                schema,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                STATISTICS_BYTES,
                STATISTICS_BYTES,
                true);
        file.start();
    }

    /** Names that DuckDB and Spark, which ignore case, can tell apart. */
    public static List<String> fieldNames(List<String> labels) {
        return UniqueNames.ignoringCase(labels.stream()
                .map(label -> label.isEmpty() ? "_" : label.replace('\0', '_'))
                .toList());
    }

    @Override
    public long chunkBytes() {
        return Math.min(MAX_ROW_GROUP_BYTES, Math.max(ROW_GROUP_BYTES, ROW_GROUP_BYTES_PER_COLUMN * fields.size()));
    }

    @Override
    public Step encode(List<Batch> chunk, ValueChanges changes) {
        ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                new PageCompressor(codec), schema, HeapByteBufferAllocator.getInstance(), STATISTICS_BYTES, true);
        for (int column = 0; column < fields.size(); column++) {
            long clamped = encodeColumn(column, chunk, pages);
            changes.add(ValueChanges.Cause.CLAMPED, fields.get(column).name(), clamped);
        }
        long rows = chunk.stream().mapToLong(Batch::size).sum();
        return () -> {
            file.startBlock(rows);
            pages.flushToFileWriter(file);
            file.endBlock();
        };
    }

    @Override
    public void finish() throws IOException {
        file.end(Map.of(ArrowSchema.FOOTER_KEY, ArrowSchema.encode(fields)));
    }

    /** Columns are encoded one after another, so that one dictionary is in memory at a time. Returns the values clamped. */
    private long encodeColumn(int column, List<Batch> chunk, ColumnChunkPageWriteStore pages) {
        List<ColumnDescriptor> descriptors = new MessageType(SCHEMA_NAME, schema.getType(column)).getColumns();
        List<LeafWriter> leaves = new ArrayList<>();
        Shredder shredder = new Shredder(fields.get(column), field -> {
            ColumnDescriptor descriptor = descriptors.get(leaves.size());
            leaves.add(new LeafWriter(field, descriptor, pages.getPageWriter(descriptor)));
            return Iterables.getLast(leaves);
        });
        try {
            for (Batch batch : chunk) {
                InliningBarrier.run(() -> shredder.write(batch.column(column)));
                for (LeafWriter leaf : leaves) {
                    leaf.endRows(batch.size());
                }
            }
            long clamped = 0;
            for (LeafWriter leaf : leaves) {
                clamped += leaf.finish();
            }
            return clamped;
        } catch (IOException e) {
            // The pages go to memory.
            throw new UncheckedIOException(e);
        }
    }
}
