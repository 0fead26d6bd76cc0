package org.legacyfmt.packages;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.MessageText;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.scan.TableDefinition.ForeignKey;
import org.legacyfmt.core.scan.TableDefinition.Index;
import org.legacyfmt.packages.workbook.Captions;

/** A table of a packaged extract. Scans go by the positions of columns, so only the definition needs renaming. */
final class CaptionedTable extends FormatTable {
    private final FormatTable stored;
    private final String caption;
    private final Captions captions;
    private final boolean showsCaptions;

    /** The tables that a foreign key may refer to. */
    private final List<CaptionedTable> siblings;

    private final Supplier<Map<String, String>> columnCaptions = Suppliers.memoize(this::findColumnCaptions);
    private final Supplier<TableDefinition> definition = Suppliers.memoize(this::renamedDefinition);

    CaptionedTable(
            FormatTable stored,
            String caption,
            Captions captions,
            boolean showsCaptions,
            List<CaptionedTable> siblings) {
        this.stored = stored;
        this.caption = caption;
        this.captions = captions;
        this.showsCaptions = showsCaptions;
        this.siblings = siblings;
    }

    @Override
    public String schemaName() {
        return stored.schemaName();
    }

    @Override
    public String name() {
        return showsCaptions ? caption : storedName();
    }

    @Override
    public String storedName() {
        return stored.name();
    }

    @Override
    public List<String> storedColumnNames() {
        return stored.storedColumnNames();
    }

    @Override
    public TableType type() {
        return stored.type();
    }

    @Override
    public TableDefinition definition() {
        return definition.get();
    }

    @Override
    public String remarks() {
        return MessageText.clauses(otherName(storedName(), caption), stored.remarks());
    }

    @Override
    public List<String> warnings() {
        return stored.warnings();
    }

    @Override
    public OptionalInt partitionColumn() {
        return stored.partitionColumn();
    }

    @Override
    public long estimatedRows() {
        return stored.estimatedRows();
    }

    @Override
    public long blockBytes(List<Integer> columns) {
        return stored.blockBytes(columns);
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return stored.statistics(column);
    }

    @Override
    public Scan planScan(ScanRequest request) {
        return stored.planScan(request);
    }

    @Override
    protected void findFaults(Faults faults) {
        stored.verify(faults::report);
    }

    private Map<String, String> findColumnCaptions() {
        List<String> names = storedColumnNames();
        Iterator<String> unique = UniqueNames.forSql(names.stream()
                        .map(name -> captions.column(schemaName(), storedName(), name))
                        .toList())
                .iterator();
        Map<String, String> byName = new HashMap<>();
        names.forEach(name -> byName.put(name, unique.next()));
        return byName;
    }

    private TableDefinition renamedDefinition() {
        TableDefinition original = stored.definition();
        return new TableDefinition(
                original.columns().stream().map(this::rename).toList(),
                shown(original.primaryKey()),
                original.indexes().stream()
                        .map(index -> new Index(index.name(), shown(index.columns()), index.unique()))
                        .toList(),
                original.foreignKeys().stream().map(this::rename).toList(),
                remarks());
    }

    private Column rename(Column column) {
        String remarks = MessageText.clauses(
                captions.comment(schemaName(), storedName(), column.name()),
                otherName(column.name(), captionOf(column.name())),
                column.remarks());
        return new Column(
                shown(column.name()), column.type(), column.nullable(), column.nativeType(), remarks, column.hidden());
    }

    private ForeignKey rename(ForeignKey key) {
        List<String> columns = shown(key.columns());
        for (CaptionedTable target : siblings) {
            if (target.schemaName().equals(key.referencedSchema())
                    && target.storedName().equals(key.referencedTable())) {
                return new ForeignKey(
                        columns,
                        key.referencedSchema(),
                        target.name(),
                        target.shownIfReadable(key.referencedColumns()));
            }
        }
        return new ForeignKey(columns, key.referencedSchema(), key.referencedTable(), key.referencedColumns());
    }

    /** A table that cannot be read must not take those that refer to it along. */
    private List<String> shownIfReadable(List<String> columns) {
        try {
            return shown(columns);
        } catch (FormatException unreadable) {
            return columns;
        }
    }

    private List<String> shown(List<String> columns) {
        return columns.stream().map(this::shown).toList();
    }

    private String shown(String column) {
        return showsCaptions ? captionOf(column) : column;
    }

    private String captionOf(String column) {
        return columnCaptions.get().getOrDefault(column, column);
    }

    /** The remark that gives whichever name is not in use. */
    private String otherName(String storedName, String captioned) {
        if (storedName.equals(captioned)) {
            return "";
        }
        return showsCaptions ? "stored as " + storedName : "shown as " + captioned;
    }
}
