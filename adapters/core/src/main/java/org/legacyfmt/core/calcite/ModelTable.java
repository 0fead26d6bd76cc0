package org.legacyfmt.core.calcite;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.DynamicRecordTypeImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.scan.Column;

/** A table of a Calcite model. Its columns are those that a statement was planned with; each scan takes a snapshot. */
final class ModelTable extends AbstractTable implements ProjectableFilterableTable {
    private record Shape(List<Column> columns, double rows, boolean readable) {}

    private final ModelDatabase database;
    private final String schemaName;
    private final String name;
    private final TableType type;
    private final Supplier<Shape> shape = Suppliers.memoize(this::readShape);
    private @Nullable RelDataType anyColumns;

    ModelTable(ModelDatabase database, FormatTable listed) {
        this.database = database;
        this.schemaName = listed.schemaName();
        this.name = listed.name();
        this.type = listed.type();
    }

    /** An unreadable table takes any column name, so that metadata calls go on and a query gets as far as the cause. */
    @Override
    public synchronized RelDataType getRowType(RelDataTypeFactory types) {
        if (shape.get().readable()) {
            return view(shape.get().columns(), types).rowType();
        }
        if (anyColumns == null) {
            anyColumns = new DynamicRecordTypeImpl(types);
        }
        return anyColumns;
    }

    /** Declared keys are left out, since no format enforces them. */
    @Override
    public Statistic getStatistic() {
        return Statistics.of(shape.get().rows(), List.of());
    }

    @Override
    public Schema.TableType getJdbcTableType() {
        return switch (type) {
            case TABLE -> Schema.TableType.TABLE;
            case SYSTEM_TABLE -> Schema.TableType.SYSTEM_TABLE;
            case VARIABLE -> Schema.TableType.OTHER;
        };
    }

    /** Leaves every filter in the list, as a scan may return rows that one rejects. */
    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext context, List<RexNode> filters, int @Nullable [] projects) {
        List<RexNode> conditions = List.copyOf(filters);
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<@Nullable Object[]> enumerator() {
                FormatSchema snapshot = database.snapshot(cancellation(context));
                try {
                    return rows(snapshot, context, conditions, projects);
                } catch (RuntimeException e) {
                    snapshot.close();
                    throw e;
                }
            }
        };
    }

    private Enumerator<@Nullable Object[]> rows(
            FormatSchema snapshot, DataContext context, List<RexNode> conditions, int @Nullable [] projects) {
        FormatTable table = find(snapshot);
        List<Column> columns = database.columnsOf(table);
        RowView view = view(columns, context.getTypeFactory());
        if (!view.rowType()
                .equals(view(shape.get().columns(), context.getTypeFactory()).rowType())) {
            throw changed();
        }
        Iterables.concat(snapshot.warnings(), table.warnings()).forEach(ModelDatabase::warn);
        return view.rows(
                table,
                projects == null ? table.allColumns().subList(0, columns.size()) : Ints.asList(projects),
                new FilterTranslator(columns, context).allOf(conditions),
                snapshot::close);
    }

    private Shape readShape() {
        try (FormatSchema snapshot = database.snapshot(Cancellation.NEVER)) {
            FormatTable table = find(snapshot);
            // Calcite pushes nothing into a scan that costs nothing.
            return new Shape(database.columnsOf(table), Math.max(100, table.estimatedRows()), true);
        } catch (FormatException raisedAgainByTheScan) {
            return new Shape(List.of(), 1, false);
        }
    }

    private FormatTable find(FormatSchema snapshot) {
        return snapshot.formatTables().stream()
                .filter(table ->
                        table.schemaName().equals(schemaName) && table.name().equals(name))
                .findFirst()
                .orElseThrow(this::changed);
    }

    private RowView view(List<Column> columns, RelDataTypeFactory types) {
        return new RowView(name, columns, database.conversion(), types);
    }

    private FormatException changed() {
        return new FormatException(
                Fault.CHANGED, "Table " + name + " has been dropped or has other columns; prepare the statement again");
    }

    private static Cancellation cancellation(DataContext context) {
        AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
        return () -> {
            if (cancelled != null && cancelled.get()) {
                throw new CancellationException("The statement was cancelled");
            }
        };
    }
}
