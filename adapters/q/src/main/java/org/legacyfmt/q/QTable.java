package org.legacyfmt.q;

import com.google.common.base.Suppliers;
import com.google.common.math.LongMath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.q.layout.TableShare;
import org.legacyfmt.q.storage.ColumnTarget;
import org.legacyfmt.q.storage.Domains;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;
import org.legacyfmt.q.storage.StoredColumn;
import org.legacyfmt.q.storage.ValueFilter;
import org.legacyfmt.q.storage.VectorAttribute;

/** A q table or variable: one share in the root, or any number in partitions. */
abstract class QTable extends FormatTable {
    static final QColumn ROW_NUMBER =
            QColumn.virtual("rowid", QColumn.Origin.ROW_NUMBER, QColumnType.atomsOf(QType.LONG));

    private final String name;
    private final Snapshot snapshot;
    private final Function<String, Optional<QTable>> linkTargets;
    private final Supplier<SchemaCache.Survey> survey = Suppliers.memoize(this::makeSurvey);
    private final Supplier<ColumnUnion> union = Suppliers.memoize(this::makeUnion);
    private final Supplier<TableDefinition> definition = Suppliers.memoize(this::define);

    /** {@code linkTargets} finds a table of the same database by the name that q knows it by. */
    QTable(String name, Snapshot snapshot, Function<String, Optional<QTable>> linkTargets) {
        this.name = name;
        this.snapshot = snapshot;
        this.linkTargets = linkTargets;
    }

    /** The shares as they were listed, oldest first. */
    abstract List<TableShare> shares();

    /** The columns that are not stored. Together they tell one row from all others. */
    abstract List<QColumn> virtualColumns();

    /** How the table is stored, for its remarks. */
    abstract String storage();

    /** The pieces in the partitions that the filters leave. */
    abstract List<Piece> pieces(ScanRequest request);

    /** What EXPLAIN says about the partitions that the filters leave. */
    abstract String describe(ScanRequest request);

    abstract boolean isPartitioned();

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final TableDefinition definition() {
        return definition.get();
    }

    @Override
    public final String remarks() {
        return storage();
    }

    @Override
    public final long estimatedRows() {
        return LongMath.saturatedMultiply(survey.get().typicalRows(), shares().size());
    }

    @Override
    public final Scan planScan(ScanRequest request) {
        List<Piece> pieces = new ArrayList<>(pieces(request));
        SortedMap<Integer, ValueFilter> filters = new TreeMap<>();
        StringJoiner description = new StringJoiner("; ").add(describe(request));
        new TreeMap<>(request.filters()).forEach((position, filter) -> {
            QColumn column = column(position);
            if (column.origin().isLevel()) {
                int before = pieces.size();
                if (pieces.removeIf(piece -> !filter.accepts(piece.value(column.origin())))) {
                    description.add(pieces.size() + " of " + before + " folders by " + column.name());
                }
            } else {
                filters.put(position, new ValueFilter(filter, sqlType(position)));
            }
            if (column.attribute().servesLookups(readType(position))) {
                description.add("lookup in " + column.attribute().qName() + " " + column.name());
            }
        });
        return new Scan(
                pieces.stream()
                        .map(piece -> new QPart(this, piece, request.columns(), filters))
                        .toList(),
                description.toString());
    }

    /**
     * Goes by each piece's own columns, so that a column that makes the table unreadable hides no fault of another. Also
     * checks the attributes that lookups rely on.
     */
    @Override
    protected final void findFaults(Faults faults) {
        AtomicBoolean queryable = new AtomicBoolean();
        faults.check(() -> queryable.set(!definition().columns().isEmpty()));
        for (Piece piece : pieces(ScanRequest.of(List.of()))) {
            faults.check(() -> piece.table()
                    .verifyHeaders(faults)
                    .forEach((column, stored) -> faults.check(() -> stored.verify(
                            target(piece, stored, column, typeToVerify(piece, column, stored, queryable.get()))))));
        }
    }

    final Snapshot snapshot() {
        return snapshot;
    }

    final QColumn column(int position) {
        return union.get().columns().get(position);
    }

    /** The names of the columns that show each stored one. */
    final Map<String, List<String>> columnsByStoredName() {
        return union.get().columns().stream()
                .filter(column -> column.origin() == QColumn.Origin.STORED)
                .collect(Collectors.groupingBy(
                        QColumn::storedName,
                        LinkedHashMap::new,
                        Collectors.mapping(QColumn::name, Collectors.toList())));
    }

    /** The domains that a piece's symbols point into. */
    final List<Path> domainFiles(Piece piece) {
        Domains domains = domains(piece);
        // A column that cannot be opened fails when it is read.
        return piece.table().verifyHeaders(new Faults(ignored -> {})).values().stream()
                .flatMap(column -> column.domain().stream())
                .distinct()
                .flatMap(domain -> domains.file(domain).stream())
                .toList();
    }

    final QColumnType readType(int position) {
        return snapshot.asRead(column(position).type());
    }

    final DataType sqlType(int position) {
        return readType(position).sqlType();
    }

    /** Fails if a piece has gained a column since the table's columns were found. */
    final void checkColumns(Piece piece) {
        if (!piece.table().columnNames().stream().allMatch(union.get()::has)) {
            throw hasOtherColumns(piece);
        }
    }

    /** A stored column's share of one piece, unless the piece lacks it or has it with the type of another column. */
    final Optional<StoredColumn> storedColumn(Piece piece, int position) {
        String storedName = column(position).storedName();
        return piece.table().column(storedName).filter(stored -> positionOf(piece, storedName, stored) == position);
    }

    final ColumnTarget target(Piece piece, StoredColumn stored, int position) {
        return target(piece, stored, column(position).name(), column(position).type());
    }

    private ColumnTarget target(Piece piece, StoredColumn stored, String column, QColumnType type) {
        String place = stored.path() + " (table " + name + ", column " + column + ")";
        return new ColumnTarget(snapshot.asRead(type), place, domains(piece), snapshot.context());
    }

    private Domains domains(Piece piece) {
        return snapshot.domainsOf(piece.share(), piece.table());
    }

    /** Samples a list column just as the survey did, so that both find the same type. */
    private int positionOf(Piece piece, String storedName, StoredColumn stored) {
        QColumnType type = survey.get().fullySampled().contains(piece.share().path())
                ? stored.type(domains(piece), snapshot.context())
                : stored.likelyType(domains(piece), snapshot.context());
        return union.get().positionOf(storedName, type).orElseThrow(() -> hasOtherColumns(piece));
    }

    private FormatException hasOtherColumns(Piece piece) {
        snapshot.schemas().forget(piece.share());
        return snapshot.partitions().changed(piece.share().path());
    }

    /** The type that queries read a column as, or its own if the table cannot be queried. */
    private QColumnType typeToVerify(Piece piece, String storedName, StoredColumn stored, boolean queryable) {
        return queryable && stored.rows() > 0
                ? column(positionOf(piece, storedName, stored)).type()
                : stored.type(domains(piece), snapshot.context());
    }

    private SchemaCache.Survey makeSurvey() {
        return snapshot.schemas().survey(shares(), snapshot);
    }

    private ColumnUnion makeUnion() {
        return new ColumnUnion(virtualColumns(), survey.get().schemas(), snapshot::asRead);
    }

    private TableDefinition define() {
        List<Column> columns = new ArrayList<>();
        List<TableDefinition.Index> indexes = new ArrayList<>();
        List<TableDefinition.ForeignKey> links = new ArrayList<>();
        for (QColumn column : union.get().columns()) {
            columns.add(new Column(
                    column.name(),
                    sqlType(columns.size()),
                    isNullable(column),
                    column.type().qName(),
                    column.remarks(),
                    column.origin().isHidden()));
            if (column.attribute() != VectorAttribute.NONE) {
                // An attribute holds only within each partition.
                indexes.add(new TableDefinition.Index(
                        name + "_" + column.name() + "_" + column.attribute().qName(),
                        List.of(column.name()),
                        column.attribute() == VectorAttribute.UNIQUE && !isPartitioned()));
            }
            column.linkedTable()
                    .flatMap(linkTargets)
                    .flatMap(target -> foreignKey(column, target))
                    .ifPresent(links::add);
        }
        int keyCount = isPartitioned() ? 0 : survey.get().schemas().get(0).keyCount();
        List<String> keys = columns.stream().limit(keyCount).map(Column::name).toList();
        return new TableDefinition(List.copyOf(columns), keys, List.copyOf(indexes), List.copyOf(links), storage());
    }

    /** A stored column of a partitioned table is NULL in any partition that lacks it. */
    private boolean isNullable(QColumn column) {
        return switch (column.origin()) {
            case STORED -> isPartitioned() || column.type().isNullable();
            case NUMBER, SYMBOL -> true;
            case PARTITION, SEGMENT, ROW_NUMBER -> false;
        };
    }

    /** A link into a partitioned table stays within its partition, so the levels of the path are part of the key. */
    private Optional<TableDefinition.ForeignKey> foreignKey(QColumn link, QTable target) {
        List<String> from = new ArrayList<>();
        List<String> to = new ArrayList<>();
        try {
            for (QColumn virtual : target.virtualColumns()) {
                Optional<String> own = virtual.equals(ROW_NUMBER) ? Optional.of(link.name()) : nameOf(virtual.origin());
                if (own.isEmpty()) {
                    return Optional.empty();
                }
                from.add(own.get());
                to.add(target.nameOf(virtual.origin()).orElseThrow());
            }
        } catch (FormatException targetIsUnreadable) {
            return Optional.empty();
        }
        return Optional.of(new TableDefinition.ForeignKey(from, FormatSchema.MAIN, target.name(), to));
    }

    private Optional<String> nameOf(QColumn.Origin origin) {
        return union.get().columns().stream()
                .filter(column -> column.origin() == origin)
                .map(QColumn::name)
                .findFirst();
    }
}
