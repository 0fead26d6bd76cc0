package org.legacyfmt.q;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.q.storage.Partition;
import org.legacyfmt.q.storage.Partitions;
import org.legacyfmt.q.storage.StoredTable;

/** A table with a folder in each partition, and the partition's value as its first column. */
final class PartitionedTable extends QTable {
    static final int PARTITION_COLUMN = 0;

    private final Partitions partitions;
    private final Partitions.Spread spread;
    /** Shared by all scans of the statement, so that they agree on each partition's rows. */
    private final Map<Integer, Piece> pieces = new ConcurrentHashMap<>();

    PartitionedTable(String name, Partitions partitions, Partitions.Spread spread, Snapshot snapshot) {
        super(name, snapshot);
        this.partitions = partitions;
        this.spread = spread;
    }

    @Override
    public long estimatedRows() {
        return LongMath.saturatedMultiply(surveyed().typicalRows(), spread.count());
    }

    @Override
    ColumnSurvey.Result survey() {
        Iterable<Piece> newestFirst = () -> IntStream.rangeClosed(0, spread.last())
                .mapToObj(age -> piece(spread.last() - age))
                .iterator();
        ColumnSurvey.Result stored =
                ColumnSurvey.of(newestFirst, partitions.all().get(spread.last()).folder(), snapshot());
        QColumn virtual = QColumn.virtual(partitions.kind());
        Set<String> taken = stored.columns().stream().map(QColumn::name).collect(Collectors.toSet());
        List<QColumn> columns = new ArrayList<>(List.of(virtual));
        for (QColumn column : stored.columns()) {
            boolean clashes = column.name().equals(virtual.name());
            columns.add(clashes ? column.renamed(StoredTable.distinctName(column.name(), taken::contains)) : column);
        }
        return new ColumnSurvey.Result(List.copyOf(columns), 0, stored.typicalRows());
    }

    @Override
    String storage() {
        return "partitioned by " + partitions.kind().columnName();
    }

    @Override
    List<Piece> pieces(ScanRequest request) {
        return partitions
                .select(request.filter(PARTITION_COLUMN))
                .mapToObj(this::piece)
                .toList();
    }

    @Override
    String describe(int count) {
        return count + " of " + partitions.all().size() + " partitions";
    }

    /** Any other column is NULL in the partitions that were written before it was added. */
    @Override
    boolean isNeverNull(QColumn column) {
        return column.isVirtual();
    }

    /** The attribute holds only within each partition. */
    @Override
    boolean isUnique(QColumn column) {
        return false;
    }

    private Piece piece(int position) {
        return pieces.computeIfAbsent(position, key -> {
            Partition partition = partitions.all().get(position);
            return new Piece(
                    partition.folder(),
                    partition.value(),
                    () -> partition.open(
                            spread.folderName(),
                            position > spread.last(),
                            snapshot().context()));
        });
    }
}
