package org.legacyfmt.session;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/** A table of {@code information_schema}. Its rows are worked out when a scan first needs them. */
final class InformationSchemaTable extends FormatTable {
    private static final long GUESSED_ROWS = 1000;

    private final String name;
    private final String remarks;
    private final Layout layout;
    private final Function<ScanRequest, List<List<@Nullable Object>>> source;

    InformationSchemaTable(
            String name, String remarks, Layout layout, Function<ScanRequest, List<List<@Nullable Object>>> source) {
        this.name = name;
        this.remarks = remarks;
        this.layout = layout;
        this.source = source;
    }

    @Override
    public String schemaName() {
        return InformationSchema.NAME;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public TableType type() {
        return TableType.SYSTEM_TABLE;
    }

    @Override
    public TableDefinition definition() {
        List<Column> columns = layout.columns().stream()
                .map(column -> new Column(column.label(), column.type(), true, "", ""))
                .toList();
        return new TableDefinition(columns, List.of(), List.of(), List.of(), remarks);
    }

    @Override
    public long estimatedRows() {
        return GUESSED_ROWS;
    }

    @Override
    public Scan planScan(ScanRequest request) {
        return new Scan(List.of(new Listing(request)), "from the catalogues");
    }

    private final class Listing implements Part, Split {
        private final List<Integer> columns;
        private final Supplier<List<List<@Nullable Object>>> rows;

        Listing(ScanRequest request) {
            columns = request.columns();
            rows = Suppliers.memoize(() -> source.apply(request));
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public long rowCount() {
            return source.apply(ScanRequest.of(List.of())).size();
        }

        @Override
        public long storedBytes() {
            return 0;
        }

        @Override
        public List<Split> splits() {
            return List.of(this);
        }

        @Override
        public BatchEnumerator open() {
            return new Batches(layout.rows(rows.get()), columns);
        }
    }

    private static final class Batches extends BatchEnumerator {
        private final Rows rows;
        private final List<Integer> columns;
        private @Nullable Batch batch;

        Batches(Rows rows, List<Integer> columns) {
            this.rows = rows;
            this.columns = columns;
        }

        @Override
        public boolean moveNext() {
            batch = rows.next();
            return batch != null;
        }

        @Override
        public int size() {
            return requireNonNull(batch).size();
        }

        @Override
        public Vector column(int index) {
            return requireNonNull(batch).column(columns.get(index));
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
