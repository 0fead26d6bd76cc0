package org.legacyfmt.q;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.q.storage.ColumnTarget;
import org.legacyfmt.q.storage.Domains;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.StoredColumn;
import org.legacyfmt.q.storage.StoredTable;
import org.legacyfmt.q.storage.ValueFilter;
import org.legacyfmt.q.storage.VectorAttribute;

/** A q table: one piece in the root, or one in each partition. */
abstract class QTable extends FormatTable {
    private final String name;
    private final Snapshot snapshot;
    private final Supplier<ColumnSurvey.Result> survey = Suppliers.memoize(this::survey);
    private final Supplier<TableDefinition> definition = Suppliers.memoize(this::define);

    QTable(String name, Snapshot snapshot) {
        this.name = name;
        this.snapshot = snapshot;
    }

    abstract ColumnSurvey.Result survey();

    /** How the table is stored, for its remarks. */
    abstract String storage();

    /** The pieces that the filters leave, found without touching the disk. */
    abstract List<Piece> pieces(ScanRequest request);

    /** What EXPLAIN says about reading this many pieces. */
    abstract String describe(int pieces);

    abstract boolean isNeverNull(QColumn column);

    abstract boolean isUnique(QColumn column);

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
    public final Scan planScan(ScanRequest request) {
        SortedMap<Integer, ValueFilter> filters = new TreeMap<>();
        request.filters().forEach((position, filter) -> {
            if (!column(position).isVirtual()) {
                filters.put(position, new ValueFilter(filter, sqlType(position)));
            }
        });
        List<QPart> parts = pieces(request).stream()
                .map(piece -> new QPart(this, piece, request.columns(), filters))
                .toList();
        StringJoiner description = new StringJoiner("; ").add(describe(parts.size()));
        for (int position : filters.keySet()) {
            QColumn column = column(position);
            if (column.attribute().servesLookups(readType(position))) {
                description.add("lookup in " + column.attribute().qName() + " " + column.name());
            }
        }
        return new Scan(parts, description.toString());
    }

    /**
     * Goes by each piece's own columns, so that a column that makes the table unreadable hides no fault of another. Also
     * checks the attributes that lookups rely on.
     */
    @Override
    protected final void findFaults(Faults faults) {
        Map<String, Integer> positions = new HashMap<>();
        faults.check(() -> allColumns()
                .forEach(position -> Optional.ofNullable(column(position).storedName())
                        .ifPresent(stored -> positions.put(stored, position))));
        for (Piece piece : pieces(ScanRequest.of(List.of()))) {
            faults.check(() -> piece.table().ifPresent(table -> findFaults(table, positions, faults)));
        }
    }

    final Snapshot snapshot() {
        return snapshot;
    }

    final ColumnSurvey.Result surveyed() {
        return survey.get();
    }

    final QColumn column(int position) {
        return surveyed().columns().get(position);
    }

    final DataType sqlType(int position) {
        return readType(position).sqlType();
    }

    /** A column's share of one piece, unless it is virtual or was added after the piece was written. */
    final Optional<StoredColumn> storedColumn(StoredTable table, int position) {
        return Optional.ofNullable(column(position).storedName()).flatMap(table::column);
    }

    final ColumnTarget target(StoredTable table, StoredColumn stored, int position) {
        return target(table, stored, column(position).name(), column(position).type());
    }

    private ColumnTarget target(StoredTable table, StoredColumn stored, String column, QColumnType type) {
        String place = stored.path() + " (table " + name + ", column " + column + ")";
        return new ColumnTarget(asRead(type), place, snapshot.domains().of(table), snapshot.context());
    }

    private QColumnType readType(int position) {
        return asRead(column(position).type());
    }

    private QColumnType asRead(QColumnType type) {
        return snapshot.listsAsJson() ? type.withListsAsJson() : type;
    }

    private void findFaults(StoredTable table, Map<String, Integer> positions, Faults faults) {
        Domains domains = snapshot.domains().of(table);
        table.verifyHeaders(faults)
                .forEach((column, stored) -> faults.check(() -> {
                    Integer position = positions.get(column);
                    stored.verify(
                            position == null
                                    ? target(table, stored, column, stored.type(domains, snapshot.context()))
                                    : target(table, stored, position));
                }));
    }

    private TableDefinition define() {
        List<Column> columns = new ArrayList<>();
        List<TableDefinition.Index> indexes = new ArrayList<>();
        for (QColumn column : surveyed().columns()) {
            DataType type = sqlType(columns.size());
            columns.add(new Column(
                    column.name(), type, !isNeverNull(column), column.type().qName(), column.remarks()));
            if (column.attribute() != VectorAttribute.NONE) {
                indexes.add(new TableDefinition.Index(
                        name + "_" + column.name() + "_" + column.attribute().qName(),
                        List.of(column.name()),
                        isUnique(column)));
            }
        }
        List<String> keys =
                columns.stream().limit(surveyed().keyCount()).map(Column::name).toList();
        return new TableDefinition(List.copyOf(columns), keys, List.copyOf(indexes), List.of(), storage());
    }
}
