package org.legacyfmt.q.log;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.q.storage.ColumnTarget;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.StoredTable;

/** The rows of one {@link Variant}, in the order of the logs and of their messages. */
final class LogTable extends FormatTable {
    private final String name;
    private final String note;
    private final List<String> losses;
    private final Variant variant;
    private final List<WalkedLog> logs;
    private final LogSnapshot snapshot;

    /** The pseudo columns in their order. Only a date that is shown comes before the stored columns. */
    private final List<Provenance> provenance;

    private final int firstStored;
    private final Supplier<TableDefinition> definition = Suppliers.memoize(this::define);

    /**
     * @param note names the other tables that have rows of the same messages' table, if there are any
     * @param losses name what is not read of the logs, any of which may have had rows of this table
     */
    LogTable(
            String name,
            String note,
            List<String> losses,
            Variant variant,
            List<WalkedLog> logs,
            LogSnapshot snapshot) {
        boolean dated = logs.stream().anyMatch(log -> log.file().name().date() != null);
        this.name = name;
        this.note = note;
        this.losses = losses;
        this.variant = variant;
        this.logs = logs;
        this.snapshot = snapshot;
        this.provenance = List.of(Provenance.values()).subList(dated ? 0 : 1, Provenance.values().length);
        this.firstStored = dated && snapshot.ofFolder() ? 1 : 0;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public TableDefinition definition() {
        return definition.get();
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(losses);
        if (!note.isEmpty()) {
            warnings.add("In the tickerplant logs, " + note);
        }
        return warnings;
    }

    @Override
    public OptionalInt partitionColumn() {
        return firstStored > 0 ? OptionalInt.of(0) : OptionalInt.empty();
    }

    @Override
    public long estimatedRows() {
        return variant.rows();
    }

    @Override
    public Scan planScan(ScanRequest request) {
        List<WalkedLog> holding = logs.stream()
                .filter(log -> !log.isReadable() || !variant.signatures(log).isEmpty())
                .toList();
        List<LogPart> parts = holding.stream()
                .filter(log -> isWanted(log, request))
                .map(log -> new LogPart(this, log, request, snapshot.context()))
                .toList();
        return new Scan(parts, parts.size() + " of " + holding.size() + " logs");
    }

    /** Every column costs a walk over the messages, so all are read in one: the reader decodes them as it moves. */
    @Override
    protected void findFaults(Faults faults) {
        for (Part part : planScan(ScanRequest.of(allColumns())).parts()) {
            faults.check(() -> part.splits().forEach(split -> faults.check(() -> read(split))));
        }
    }

    Variant variant() {
        return variant;
    }

    /** Which of the variant's columns lies at a position; outside their range for a pseudo column. */
    int storedColumn(int position) {
        return position - firstStored;
    }

    /** The pseudo column at a position, if it is not a stored one. */
    Optional<Provenance> provenanceAt(int position) {
        int width = variant.types().size();
        if (position < firstStored) {
            return Optional.of(Provenance.DATE);
        }
        return storedColumn(position) < width ? Optional.empty() : Optional.of(provenance.get(position - width));
    }

    ColumnTarget target(WalkedLog log, int position) {
        String column = definition().columns().get(position).name();
        return ColumnTarget.withoutDomains(
                readType(storedColumn(position)),
                log.file().path() + " (table " + name + ", column " + column + ")",
                snapshot.context());
    }

    private boolean isWanted(WalkedLog log, ScanRequest request) {
        return request.filters().entrySet().stream()
                .allMatch(filter -> provenanceAt(filter.getKey())
                        .filter(Provenance::isPerLog)
                        .map(column -> filter.getValue().accepts(column.valueIn(log.file())))
                        .orElse(true));
    }

    private QColumnType readType(int stored) {
        QColumnType type = variant.types().get(stored);
        return snapshot.listsAsJson() ? type.withListsAsJson() : type;
    }

    private TableDefinition define() {
        Set<String> taken = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (int position = 0; position < variant.types().size() + provenance.size(); position++) {
            int stored = storedColumn(position);
            Provenance pseudo = provenanceAt(position).orElse(null);
            String wanted = pseudo != null
                    ? pseudo.columnName()
                    : variant.names().isEmpty()
                            ? "c" + (stored + 1)
                            : variant.names().get(stored);
            String distinct = StoredTable.distinctName(wanted, taken::contains);
            taken.add(distinct);
            columns.add(
                    pseudo != null
                            ? pseudo.column(distinct, position >= firstStored)
                            : storedColumn(distinct, wanted, stored));
        }
        String remarks = "tickerplant log; " + variant.origin() + (note.isEmpty() ? "" : "; " + note);
        return new TableDefinition(List.copyOf(columns), List.of(), List.of(), List.of(), remarks);
    }

    private Column storedColumn(String shownName, String storedName, int stored) {
        QColumnType type = variant.types().get(stored);
        String remarks = (shownName.equals(storedName) ? "" : "stored as " + storedName + "; ") + variant.origin();
        return new Column(shownName, readType(stored).sqlType(), type.isNullable(), type.qName(), remarks);
    }
}
