package org.legacyfmt.core.calcite;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.scan.TableDefinition;

/** A stored table within one {@link FormatSchema}. Stock Calcite reads it by rows, and the driver by batches. */
public abstract class FormatTable extends AbstractTable implements ScannableTable {
    public String schemaName() {
        return FormatSchema.MAIN;
    }

    public abstract String name();

    /** The name in the file, which differs from {@link #name} where a container supplies the author's. */
    public String storedName() {
        return name();
    }

    /** The columns' names in the file, in the order of the definition. */
    public List<String> storedColumnNames() {
        return definition().visibleColumns().stream().map(Column::name).toList();
    }

    public TableType type() {
        return TableType.TABLE;
    }

    public final boolean isSystem() {
        return type() == TableType.SYSTEM_TABLE;
    }

    /** Worked out at first use and then kept. Throws {@link FormatException} if the table cannot be read. */
    public abstract TableDefinition definition();

    /** The definition's remarks, for a list of tables. A format whose definitions are costly overrides this. */
    public String remarks() {
        return definition().remarks();
    }

    /** What the user should know about every answer from this table. */
    public List<String> warnings() {
        return List.of();
    }

    /** The column that the table is partitioned by, if any. Every part gives it as a {@link Part#constant}. */
    public OptionalInt partitionColumn() {
        return OptionalInt.empty();
    }

    /** A cheap guess at the number of rows, to order joins by. */
    public abstract long estimatedRows();

    /** Roughly the bytes that are unpacked to read one row of some columns, or 0 if the format reads little but that row. */
    public long blockBytes(List<Integer> columns) {
        return 0;
    }

    /** What is known of a column without reading its values. */
    public ColumnStatistics statistics(int column) {
        return ColumnStatistics.UNKNOWN;
    }

    public abstract Scan planScan(ScanRequest request);

    /** Reads every value and makes the format's own checks. A fault hides only what cannot be read without its place. */
    public final void verify(Consumer<FormatException> listener) {
        Faults faults = new Faults(listener);
        faults.check(() -> findFaults(faults));
    }

    /** Reads each column of each part. A format that has more to check overrides this. */
    protected void findFaults(Faults faults) {
        for (int column : allColumns()) {
            for (Part part : planScan(ScanRequest.of(List.of(column))).parts()) {
                faults.check(() -> part.splits().forEach(split -> faults.check(() -> read(split))));
            }
        }
    }

    /** The positions of the columns that {@code *} stands for. */
    public final List<Integer> visiblePositions() {
        return IntStream.range(0, definition().visibleColumns().size()).boxed().toList();
    }

    /** The positions of all columns, hidden ones included. */
    public final List<Integer> allColumns() {
        return IntStream.range(0, definition().columns().size()).boxed().toList();
    }

    @Override
    public final RelDataType getRowType(RelDataTypeFactory types) {
        return view(types).rowType();
    }

    @Override
    public final Enumerable<@Nullable Object[]> scan(DataContext context) {
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<@Nullable Object[]> enumerator() {
                return view(context.getTypeFactory()).rows(FormatTable.this, visiblePositions(), Map.of(), () -> {});
            }
        };
    }

    private RowView view(RelDataTypeFactory types) {
        return new RowView(name(), definition().visibleColumns(), Conversion.EXACT, types);
    }

    protected static void read(Split split) {
        try (BatchEnumerator batches = split.open()) {
            while (batches.moveNext()) {
                batches.column(0);
            }
        }
    }
}
