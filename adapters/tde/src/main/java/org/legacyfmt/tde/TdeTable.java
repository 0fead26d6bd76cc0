package org.legacyfmt.tde;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.tde.storage.TableStreams;
import org.legacyfmt.tde.storage.TdeRelation;

/** A table of a {@code .tde} file. It is one part, and each row group is a split. */
final class TdeTable extends FormatTable {
    private final TdeRelation relation;
    private final Supplier<TableDefinition> definition;
    private final ZoneMaps zoneMaps = new ZoneMaps();

    TdeTable(TdeRelation relation) {
        this.relation = relation;
        this.definition = Suppliers.memoize(relation::definition);
    }

    @Override
    public String schemaName() {
        return relation.schema();
    }

    @Override
    public String name() {
        return relation.name();
    }

    @Override
    public TableDefinition definition() {
        return definition.get();
    }

    @Override
    public long estimatedRows() {
        return relation.streams().rows();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return relation.statistics(column).forPlanning();
    }

    /** Prunes by the stored bounds of whole columns, and then by the zone maps that earlier scans have left. */
    @Override
    public Scan planScan(ScanRequest request) {
        TableStreams streams = relation.streams();
        int total = streams.rowGroupCount();
        boolean withinBounds = request.filters().entrySet().stream()
                .allMatch(filter -> relation.statistics(filter.getKey()).mayMatch(filter.getValue()));
        int[] groups = IntStream.range(0, withinBounds ? total : 0)
                .filter(group -> zoneMaps.mayMatch(group, request.filters()))
                .toArray();
        return new Scan(
                groups.length == 0 ? List.of() : List.of(new TdePart(streams, groups, request, zoneMaps)),
                groups.length + " of " + total + " row groups");
    }

    /** Also checks each column against its stored statistics. */
    @Override
    protected void findFaults(Faults faults) {
        TableStreams streams = relation.streams();
        allColumns().forEach(column -> faults.check(() -> streams.verify(column)));
    }
}
