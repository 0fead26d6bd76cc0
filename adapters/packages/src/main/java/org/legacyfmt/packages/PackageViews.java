package org.legacyfmt.packages;

import static com.google.common.base.Strings.emptyToNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.MetadataView;
import org.legacyfmt.core.calcite.MetadataView.Row;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.packages.PackageContents.Extract;
import org.legacyfmt.packages.PackageContents.Link;
import org.legacyfmt.packages.storage.ZipMember;
import org.legacyfmt.packages.workbook.Formulas;
import org.legacyfmt.packages.workbook.SourceConnection;
import org.legacyfmt.packages.workbook.SourceModel;
import org.legacyfmt.packages.workbook.Workbook;
import org.legacyfmt.packages.workbook.WorkbookSource;

/** The views of {@code information_schema} that say what workbooks hold, and one package's rows in them. For one use. */
final class PackageViews {
    private static final MetadataView SOURCES = view(
            "sources",
            "The data sources of packages",
            text("member_name"),
            text("connection_type"),
            text("connection_target"),
            text("custom_sql"),
            column("last_refresh", DataType.timestamp(3)),
            text("extract_filters"),
            text("source_filters"));
    private static final MetadataView RELATIONSHIPS = view(
            "relationships",
            "How the tables of a data source are related; these are not foreign keys",
            text("first_table"),
            text("second_table"),
            text("join_condition"));
    private static final MetadataView CALCULATED_FIELDS = view(
            "calculated_fields",
            "The calculations, groups, bins, sets and parameters of workbooks",
            text("field_name"),
            text("kind"),
            text("data_type"),
            text("formula"),
            column("is_hidden", DataType.BOOLEAN),
            text("remarks"));
    private static final MetadataView VALUE_ALIASES = view(
            "value_aliases",
            "The values that workbooks show under other names",
            text("field_name"),
            text("stored_value"),
            text("shown_value"));

    static final List<MetadataView> ALL = List.of(SOURCES, RELATIONSHIPS, CALCULATED_FIELDS, VALUE_ALIASES);

    private static final int MAX_CHARACTERS = 16_000_000;

    private final Path path;
    private final PackageContents contents;
    private final Map<ZipMember, Database> databases;
    private final ListMultimap<WorkbookSource, Link> links;
    private final List<Row> rows = new ArrayList<>();
    private long characters;

    PackageViews(Path path, PackageContents contents, Map<ZipMember, Database> databases) {
        this.path = path;
        this.contents = contents;
        this.databases = databases;
        this.links = Multimaps.index(contents.links(), Link::source);
    }

    List<Row> rows(MetadataView view) {
        Workbook workbook = contents.workbook();
        if (view.equals(SOURCES)) {
            workbook.sources().forEach(this::addSource);
            for (Extract extract : contents.extracts()) {
                if (extract.link() == null) {
                    add(
                            databases.get(extract.member()),
                            "",
                            extract.member().name(),
                            null,
                            null,
                            null,
                            null,
                            null,
                            null);
                }
            }
        } else {
            workbook.sources().forEach(source -> addModel(view, source));
            workbook.parameters().ifPresent(source -> addModel(view, source));
        }
        return rows;
    }

    /** A source has a row for each of its extracts. One that has none has a row with the files that it uses. */
    private void addSource(WorkbookSource source) {
        List<SourceConnection> originals =
                source.connections().stream().filter(each -> !each.isExtract()).toList();
        Formulas formulas = formulas(source);
        String types = lines(originals.stream().map(SourceConnection::type).toList());
        String targets = lines(originals.stream().map(SourceConnection::target).toList());
        String sql = lines(source.customSql());
        LocalDateTime refreshed = source.lastRefresh()
                .map(time -> time.truncatedTo(ChronoUnit.MILLIS))
                .orElse(null);
        String extractFilters = lines(formulas.extractFilters());
        String sourceFilters = lines(formulas.sourceFilters());
        List<ZipMember> members = membersOf(source);
        List<ZipMember> extracts =
                members.stream().filter(databases::containsKey).toList();
        if (extracts.isEmpty()) {
            String files = lines(members.stream().map(ZipMember::name).toList());
            add(null, source.name(), files, types, targets, sql, refreshed, extractFilters, sourceFilters);
        }
        for (ZipMember member : extracts) {
            add(
                    databases.get(member),
                    source.name(),
                    member.name(),
                    types,
                    targets,
                    sql,
                    refreshed,
                    extractFilters,
                    sourceFilters);
        }
    }

    private void addModel(MetadataView view, WorkbookSource source) {
        Database database = membersOf(source).stream()
                .map(databases::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        SourceModel model = new SourceModel(source, formulas(source));
        String name = source.name();
        if (view.equals(RELATIONSHIPS)) {
            model.relationships()
                    .forEach(each -> add(database, name, each.firstTable(), each.secondTable(), each.condition()));
        } else if (view.equals(CALCULATED_FIELDS)) {
            model.calculatedFields()
                    .forEach(each -> add(
                            database,
                            name,
                            each.name(),
                            each.kind(),
                            emptyToNull(each.type()),
                            each.formula(),
                            each.hidden(),
                            emptyToNull(each.remarks())));
        } else if (view.equals(VALUE_ALIASES)) {
            model.valueAliases().forEach(each -> add(database, name, each.field(), each.value(), each.alias()));
        }
    }

    private List<ZipMember> membersOf(WorkbookSource source) {
        return links.get(source).stream()
                .flatMap(link -> Stream.ofNullable(link.member()))
                .distinct()
                .toList();
    }

    private Formulas formulas(WorkbookSource source) {
        return new Formulas(contents.workbook(), source, this::charge);
    }

    private void add(@Nullable Database database, String source, @Nullable Object... values) {
        List<@Nullable Object> row = new ArrayList<>(Arrays.asList(path.toString(), emptyToNull(source)));
        row.addAll(Arrays.asList(values));
        row.stream().skip(1).forEach(value -> charge(value instanceof String text ? text.length() : 0));
        rows.add(new Row(database, row));
    }

    /** A long name may be repeated in many formulas and rows, so the size of the XML does not bound these. */
    private void charge(int count) {
        characters += count;
        if (characters > MAX_CHARACTERS) {
            throw FormatException.overLimit(
                    path, "its rows in the view take more than " + MAX_CHARACTERS + " characters");
        }
    }

    private static @Nullable String lines(List<String> items) {
        return emptyToNull(
                items.stream().filter(item -> !item.isEmpty()).distinct().collect(Collectors.joining("\n")));
    }

    private static MetadataView view(String name, String remarks, Column... columns) {
        List<Column> all = new ArrayList<>(List.of(text("package_path"), text("source_name")));
        all.addAll(List.of(columns));
        return new MetadataView(name, remarks, List.copyOf(all));
    }

    private static Column text(String name) {
        return column(name, DataType.VARCHAR);
    }

    private static Column column(String name, DataType type) {
        return new Column(name, type, true, "", "");
    }
}
