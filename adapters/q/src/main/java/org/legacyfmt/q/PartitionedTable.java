package org.legacyfmt.q;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.q.layout.Partition;
import org.legacyfmt.q.layout.PartitionIndex;
import org.legacyfmt.q.layout.PartitionKind;
import org.legacyfmt.q.layout.TableShare;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.StoredTable;

/** A table whose rows lie in partitions, with a virtual column for each level of their paths. */
final class PartitionedTable extends QTable {
    private static final int PARTITION_COLUMN = 0;

    private final PartitionIndex index;
    private final PartitionIndex.Spread spread;
    private final boolean segmented;

    /** By partition. They are shared by all scans of the statement, so that those agree on the rows. */
    private final Map<Integer, List<Piece>> pieces = new ConcurrentHashMap<>();

    PartitionedTable(
            String name,
            PartitionIndex.Spread spread,
            boolean segmented,
            Snapshot snapshot,
            Function<String, Optional<QTable>> linkTargets) {
        super(name, snapshot, linkTargets);
        this.index = snapshot.partitions().index();
        this.spread = spread;
        this.segmented = segmented;
    }

    @Override
    public OptionalInt partitionColumn() {
        return OptionalInt.of(PARTITION_COLUMN);
    }

    @Override
    public ColumnStatistics statistics(int column) {
        if (column != PARTITION_COLUMN) {
            return ColumnStatistics.UNKNOWN;
        }
        Bounds bounds = new Bounds(
                index.all().get(0).value(), index.all().get(spread.last()).value());
        return new ColumnStatistics(
                OptionalDouble.of(Math.min(spread.last() + 1, shares().size())), Optional.of(bounds));
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (TableShare share : index.beingWritten(name(), spread)) {
            warnings.add(share.path() + " is left out: it has no .d, so it is damaged or still being written");
        }
        try {
            columnsByStoredName().forEach((stored, names) -> {
                if (names.size() > 1) {
                    warnings.add("The partitions of " + name() + " store " + stored
                            + " with types that no one type holds, so its values are in the columns "
                            + String.join(", ", names));
                }
            });
        } catch (FormatException raisedAgainByTheDefinition) {
            return warnings;
        }
        return warnings;
    }

    @Override
    List<TableShare> shares() {
        return spread.shares();
    }

    @Override
    List<QColumn> virtualColumns() {
        QColumnType symbol = QColumnType.atomsOf(QType.SYMBOL);
        List<QColumn> columns = new ArrayList<>();
        columns.add(QColumn.virtual(
                index.kind().columnName(),
                QColumn.Origin.PARTITION,
                index.kind().columnType()));
        if (spread.byNumber()) {
            columns.add(QColumn.virtual(
                    PartitionKind.INT.columnName(), QColumn.Origin.NUMBER, PartitionKind.INT.columnType()));
        }
        if (spread.bySymbol()) {
            columns.add(QColumn.virtual("symbol", QColumn.Origin.SYMBOL, symbol));
        }
        if (segmented) {
            columns.add(QColumn.virtual("segment", QColumn.Origin.SEGMENT, symbol));
        }
        columns.add(ROW_NUMBER);
        return columns;
    }

    @Override
    String storage() {
        return virtualColumns().stream()
                .filter(column -> !column.origin().isHidden())
                .map(QColumn::name)
                .collect(Collectors.joining(" and ", "partitioned by ", ""));
    }

    @Override
    List<Piece> pieces(ScanRequest request) {
        List<Piece> wanted = new ArrayList<>();
        index.select(request.filter(PARTITION_COLUMN))
                .forEach(position -> wanted.addAll(pieces.computeIfAbsent(position, this::findPieces)));
        return wanted;
    }

    @Override
    String describe(ScanRequest request) {
        return index.select(request.filter(PARTITION_COLUMN)).count() + " of "
                + index.all().size() + " partitions";
    }

    @Override
    boolean isPartitioned() {
        return true;
    }

    /** A partition that cannot be listed gives one piece that cannot be opened, so that it harms only its readers. */
    private List<Piece> findPieces(int position) {
        ReadContext context = snapshot().context();
        context.cancellation().check();
        Partition partition = index.all().get(position);
        try {
            return snapshot().partitions().shares(name(), spread, position, context).stream()
                    .map(share -> new Piece(share, partition, () -> open(share)))
                    .toList();
        } catch (FormatException e) {
            if (e.fault() == Fault.CHANGED || spread.byNumber() || spread.bySymbol()) {
                throw e;
            }
            TableShare unlisted = new TableShare(partition.folder().resolve(spread.folderName()), null, null, false);
            return List.of(new Piece(unlisted, partition, () -> {
                throw e;
            }));
        }
    }

    private StoredTable open(TableShare share) {
        try {
            return share.open(snapshot().context());
        } catch (FormatException e) {
            throw e.fault() == Fault.CHANGED && !share.isThere()
                    ? snapshot().partitions().changed(share.path())
                    : e;
        }
    }
}
