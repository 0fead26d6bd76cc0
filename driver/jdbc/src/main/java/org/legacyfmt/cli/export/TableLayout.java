package org.legacyfmt.cli.export;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.legacyfmt.cli.encode.ValueConversion;
import org.legacyfmt.cli.export.Manifest.Origin;
import org.legacyfmt.cli.export.Manifest.TableColumn;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.output.WriteRules;
import org.legacyfmt.cli.parquet.ParquetEncoder;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.TableFacts;
import org.legacyfmt.sql.ResultColumn;

/** Where a table's files go, and the names and types that its columns have in them. */
final class TableLayout {
    private static final Pattern LOOSE_STRENGTH = Pattern.compile("-ks-level([12])");

    private final Inventory.Entry entry;
    private final ExportRequest request;
    private final String stem;
    private final List<Column> columns;
    private final List<String> names;
    private final ValueConversion conversion;
    private final Manifest.Table description;

    /** Throws {@link FormatException} if the table's columns cannot be read. */
    TableLayout(Inventory.Entry entry, ExportRequest request, String stem) {
        this(entry, request, stem, new ValueConversion(request.output().microseconds(), true, Set.of()));
    }

    private TableLayout(Inventory.Entry entry, ExportRequest request, String stem, ValueConversion conversion) {
        this.entry = entry;
        this.request = request;
        this.stem = stem;
        this.conversion = conversion;
        columns = entry.table().definition().visibleColumns();
        List<String> labels = columns.stream().map(Column::name).toList();
        names = request.format() == OutputFormat.PARQUET ? ParquetEncoder.fieldNames(labels) : labels;
        description = describe();
    }

    static Origin origin(Inventory.Entry entry) {
        Database database = entry.catalog().database();
        FormatTable table = entry.table();
        return new Origin(
                WriteRules.real(database.path()).toString(),
                database.member().map(Database.Member::name).orElse(""),
                entry.catalog().name(),
                table.schemaName(),
                table.name(),
                table.storedName(),
                TableFacts.type(table));
    }

    /** The column by which a table is read in slices. The table format cannot leave one out, and needs none. */
    static OptionalInt sliceColumn(FormatTable table, OutputFormat format) {
        return format == OutputFormat.TABLE
                        || table.definition().visibleColumns().size() < 2
                ? OptionalInt.empty()
                : table.partitionColumn();
    }

    TableLayout widening(int column) {
        return new TableLayout(entry, request, stem, conversion.widening(column));
    }

    /** A column that an earlier run had to widen stays so, as that run's files are not read again. */
    TableLayout continuing(Manifest.Table earlier) {
        TableLayout layout = this;
        for (int i = 0; i < columns.size(); i++) {
            DataType type = columns.get(i).type();
            DataType wide = conversion.widening(i).type(i, type);
            String name = names.get(i);
            if (!wide.equals(conversion.type(i, type))
                    && earlier.columns().stream()
                            .anyMatch(column -> column.nameInFile().equals(name)
                                    && column.typeInFile().equals(wide.toString()))) {
                layout = layout.widening(i);
            }
        }
        return layout;
    }

    /** The table in the manifest, without its files. */
    Manifest.Table description() {
        return description;
    }

    ValueConversion conversion() {
        return conversion;
    }

    /** The columns as they are read. */
    List<ResultColumn> sourceColumns() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new ResultColumn(
                        names.get(i), columns.get(i).type(), columns.get(i).nullable(), List.of()))
                .toList();
    }

    /** The positions of a file's columns. In Parquet, as Hive has it, the partition column is in the folder's name alone. */
    List<Integer> positionsIn(String path) {
        boolean omitsPartition = request.format() == OutputFormat.PARQUET && !path.equals(description.placeholder());
        OptionalInt omitted = omitsPartition ? folderColumn() : OptionalInt.empty();
        return IntStream.range(0, columns.size())
                .filter(column -> column != omitted.orElse(-1))
                .boxed()
                .toList();
    }

    private OptionalInt folderColumn() {
        return request.splitsPartitions() ? sliceColumn(entry.table(), request.format()) : OptionalInt.empty();
    }

    private Manifest.Table describe() {
        List<String> storedNames = entry.table().storedColumnNames();
        List<TableColumn> described = new ArrayList<>();
        List<Object> layout = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String collation = Strings.nullToEmpty(column.type().collation());
            String typeInFile = conversion.type(i, column.type()).toString();
            described.add(new TableColumn(
                    column.name(),
                    storedNames.get(i),
                    names.get(i),
                    column.type().toString(),
                    typeInFile,
                    column.nativeType(),
                    column.nullable(),
                    collation,
                    collationLost(collation),
                    column.remarks()));
            Collections.addAll(layout, names.get(i), typeInFile);
        }
        layout.add(request.format() == OutputFormat.CSV && request.output().guardsFormulas());
        OptionalInt folderColumn = folderColumn();
        return new Manifest.Table(
                entry.name(),
                request.format(),
                folderColumn.isPresent() ? stem : stem + request.format().extension(),
                origin(entry),
                0,
                folderColumn.isPresent() ? names.get(folderColumn.getAsInt()) : "",
                entry.table().definition().primaryKey(),
                Digests.fingerprint(layout),
                described,
                List.of());
    }

    /** Strength 2 ignores case, and strength 1 accents too, unless the case level brings case back. */
    private static String collationLost(String tag) {
        Matcher strength = LOOSE_STRENGTH.matcher(tag);
        if (!strength.find()) {
            return "";
        }
        List<String> ignored = new ArrayList<>();
        if (!tag.contains("-kc") || tag.contains("-kc-false")) {
            ignored.add("case");
        }
        if (strength.group(1).equals("1")) {
            ignored.add("accents");
        }
        return ignored.isEmpty()
                ? ""
                : "the source ignores " + String.join(" and ", ignored)
                        + " when it compares; readers of the files will not";
    }
}
