package org.legacyfmt.hyper;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.hyper.storage.BlockReader;
import org.legacyfmt.hyper.storage.DataBlock;
import org.legacyfmt.hyper.storage.DataBlock.Pruning;
import org.legacyfmt.hyper.storage.HyperRelation;

/** A table of a Hyper file. Each block is a part, and one split. */
final class HyperTable extends FormatTable {
    private final HyperRelation relation;
    private final Supplier<TableDefinition> definition;

    HyperTable(HyperRelation relation) {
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
        return relation.blocks().stream().mapToLong(DataBlock::liveRows).sum();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return relation.statistics(column);
    }

    /**
     * Planning reads no block, because bounds lie under their whole column's checksum. It leaves out the blocks that
     * bounds seen earlier rule out; the enumerator tests the others, on the scan's own threads.
     */
    @Override
    public Scan planScan(ScanRequest request) {
        List<BlockPart> parts = new ArrayList<>();
        int unread = 0;
        for (DataBlock block : relation.blocks()) {
            Pruning pruning = block.prune(request.filters());
            if (pruning != Pruning.RULED_OUT) {
                parts.add(new BlockPart(block, request));
            }
            unread += pruning == Pruning.NOT_YET_READ ? 1 : 0;
        }
        String description = parts.size() + " of " + relation.blocks().size() + " blocks";
        if (unread > 0) {
            description += ", " + unread + " still to be tested by the bounds of " + filteredColumns(request);
        }
        return new Scan(parts, description);
    }

    @Override
    public long blockBytes(List<Integer> columns) {
        return relation.blocks().isEmpty() ? 0 : relation.blocks().get(0).heldBytes(columns);
    }

    /** Also checks the bounds and dictionary order that filters rely on, and the checksums of what no scan reads. */
    @Override
    protected void findFaults(Faults faults) {
        relation.verifyUnreadObjects(faults);
        List<Integer> columns = allColumns();
        for (DataBlock block : relation.blocks()) {
            columns.forEach(column -> faults.check(() -> verify(block, column)));
        }
    }

    private static void verify(DataBlock block, int column) {
        BlockReader reader = block.open();
        try (BatchEnumerator batches = new HyperEnumerator(block, reader, ScanRequest.of(List.of(column)))) {
            while (batches.moveNext()) {
                batches.column(0);
            }
            reader.verifyOrder(column);
        }
    }

    private String filteredColumns(ScanRequest request) {
        return request.filters().keySet().stream()
                .sorted()
                .map(column -> definition().columns().get(column).name())
                .collect(Collectors.joining(", "));
    }

    private record BlockPart(DataBlock block, ScanRequest request) implements Part, Split {
        @Override
        public String name() {
            return "block " + block.number();
        }

        @Override
        public long rowCount() {
            return block.liveRows();
        }

        @Override
        public long storedBytes() {
            return block.storedBytes();
        }

        @Override
        public List<Split> splits() {
            return List.of(this);
        }

        @Override
        public long heldBytes() {
            return block.heldBytes(
                    Sets.union(Set.copyOf(request.columns()), request.filters().keySet()));
        }

        @Override
        public BatchEnumerator open() {
            return new HyperEnumerator(block, block.open(), request);
        }
    }
}
