package org.legacyfmt.sqlite1;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.sqlite1.storage.CreateTable;
import org.legacyfmt.sqlite1.storage.CreateTable.ColumnDeclaration;
import org.legacyfmt.sqlite1.storage.Element;
import org.legacyfmt.sqlite1.storage.MasterTable;
import org.legacyfmt.sqlite1.storage.RecordRows;
import org.legacyfmt.sqlite1.storage.StoredFile;
import org.legacyfmt.sqlite1.storage.StoredIndex;
import org.legacyfmt.sqlite1.typing.ColumnDecoder;
import org.legacyfmt.sqlite1.typing.ColumnType;
import org.legacyfmt.sqlite1.typing.TableTypes;

/** A user's table, or {@code sqlite_master}. */
final class Sqlite1Table extends FormatTable {
    /** Fetching one row by its key costs about as much as scanning this many. */
    private static final int SCANNED_ROWS_PER_FETCH = 1024;

    private static final int ALWAYS_FETCHED_ROWS = 64;

    private record Index(String name, boolean unique, StoredIndex stored) {}

    private final String name;
    private final CreateTable declaration;
    private final StoredFile file;
    private final List<IndexTable> indexTables;
    private final Sqlite1Settings settings;
    private final Supplier<TableTypes> types = Suppliers.memoize(this::findTypes);
    private final Supplier<TableDefinition> definition = Suppliers.memoize(this::define);

    Sqlite1Table(
            String name,
            CreateTable declaration,
            StoredFile file,
            List<IndexTable> indexTables,
            Sqlite1Settings settings) {
        this.name = name;
        this.declaration = declaration;
        this.file = file;
        this.indexTables = indexTables;
        this.settings = settings;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public TableType type() {
        return declaration.equals(MasterTable.MASTER) ? TableType.SYSTEM_TABLE : TableType.TABLE;
    }

    @Override
    public TableDefinition definition() {
        return definition.get();
    }

    @Override
    public String remarks() {
        return "";
    }

    @Override
    public long estimatedRows() {
        return FilePart.estimateRows(file, width());
    }

    @Override
    public Scan planScan(ScanRequest request) {
        checkFileIsNotLost();
        List<ColumnDecoder> decoders =
                request.columns().stream().map(this::decoder).toList();
        for (Index index : request.filters().isEmpty() ? List.<Index>of() : indexes()) {
            Optional<List<Element>> found = IndexKeys.of(
                            index.stored().columns(), request, types.get(), settings.codec())
                    .flatMap(keys -> index.stored().lookUp(keys, maxFetchedRows()));
            if (found.isPresent()) {
                return fetch(found.get(), decoders, "lookup in index " + index.name());
            }
        }
        return FilePart.scan(
                file,
                file::recordCount,
                regions -> new Sqlite1Enumerator(
                        regions.stream().map(region -> chunk(region, decoders)), decoders.size()));
    }

    /** Reads the values as text, since typing them stops at the first damaged row. Also compares each index with the table. */
    @Override
    protected void findFaults(Faults faults) {
        faults.check(this::checkFileIsNotLost);
        faults.check(this::definition);
        List<String> names = columnNames();
        for (int region : file.regions()) {
            faults.check(() -> {
                RecordRows rows = rows(region);
                int[] all = RowChunk.firstRows(rows.count());
                for (int position = 0; position < width(); position++) {
                    ColumnDecoder decoder = decoder(position, names.get(position), DataType.VARCHAR);
                    faults.check(() -> decoder.decode(rows, 0, all, all.length));
                }
            });
        }
        if (!file.version().isAbsent()) {
            indexes().forEach(index -> faults.check(index.stored()::verify));
        }
    }

    /** The engine keeps no file for an empty table, so only an index can show that one was lost. */
    private void checkFileIsNotLost() {
        if (!file.version().isAbsent()) {
            return;
        }
        for (IndexTable index : indexTables) {
            long entries = index.countEntries();
            if (entries > 0) {
                throw FormatException.damaged(
                        file.path(),
                        "it is missing, but the table's index " + index.name() + " has " + entries + " entries");
            }
        }
    }

    private Scan fetch(List<Element> found, List<ColumnDecoder> decoders, String description) {
        Split split = () -> new Sqlite1Enumerator(
                Stream.of(new UncachedChunk(found.size(), () -> new RecordRows(file.read(found), width()), decoders)),
                decoders.size());
        List<Split> splits = found.isEmpty() ? List.of() : List.of(split);
        return new Scan(List.of(new FilePart(file, file::recordCount, () -> splits)), description);
    }

    private RowChunk chunk(int region, List<ColumnDecoder> decoders) {
        int count = file.recordCount(region);
        // A table far beyond the heap would only push everything else out of the cache, and itself too.
        boolean worthKeeping =
                !settings.cache().equals(Cache.NONE) && file.version().size() / 4 < Heap.SIZE;
        return worthKeeping
                ? new CachedChunk(count, () -> rows(region), decoders, settings.cache(), file.version(), region)
                : new UncachedChunk(count, () -> rows(region), decoders);
    }

    private RecordRows rows(int region) {
        return new RecordRows(file.read(region), width());
    }

    private int width() {
        return declaration.columns().size();
    }

    private int maxFetchedRows() {
        return (int) Math.min(1 << 16, Math.max(ALWAYS_FETCHED_ROWS, estimatedRows() / SCANNED_ROWS_PER_FETCH));
    }

    private ColumnDecoder decoder(int position) {
        Column column = definition().columns().get(position);
        return decoder(position, column.name(), column.type());
    }

    private ColumnDecoder decoder(int position, String column, DataType type) {
        String place = "Column " + column + " of table " + name + " (" + file.path() + ")";
        return new ColumnDecoder(position, type, settings.codec(), place);
    }

    private TableTypes findTypes() {
        return settings.typed() ? TableTypes.lossless(declaration, file) : TableTypes.text(declaration);
    }

    private List<String> columnNames() {
        return Sqlite1Names.distinct(
                declaration.columns().stream()
                        .map(column -> decodeDeclared(column.name()))
                        .toList(),
                "column");
    }

    private String decodeDeclared(String stored) {
        return settings.codec().decode(stored, "The definition of table " + name + " (" + file.path() + ")");
    }

    private TableDefinition define() {
        decodeDeclared(declaration.name());
        List<String> names = columnNames();
        List<Column> columns = new ArrayList<>();
        for (int position = 0; position < width(); position++) {
            ColumnType type = types.get().columns().get(position);
            ColumnDeclaration declared = declaration.columns().get(position);
            String defaultValue =
                    declared.defaultValue() == null ? null : settings.codec().decodeLeniently(declared.defaultValue());
            columns.add(new Column(
                    names.get(position),
                    type.type(),
                    true,
                    decodeDeclared(declared.type()),
                    type.remarks(),
                    false,
                    defaultValue));
        }
        List<String> primaryKey = positions(declaration.primaryKey()).orElse(List.of()).stream()
                .map(names::get)
                .toList();
        List<TableDefinition.Index> indexes = indexes().stream()
                .map(index -> new TableDefinition.Index(
                        index.name(),
                        index.stored().columns().stream().map(names::get).toList(),
                        index.unique()))
                .toList();
        return new TableDefinition(List.copyOf(columns), primaryKey, indexes, List.of(), "");
    }

    /** Leaves out an index on a column that the table lacks, which only a damaged catalogue has. */
    private List<Index> indexes() {
        List<Index> indexes = new ArrayList<>();
        for (IndexTable index : indexTables) {
            positions(index.declaration().columns())
                    .map(columns -> index.beside(file, width(), columns))
                    .ifPresent(stored -> indexes.add(
                            new Index(index.name(), index.declaration().unique(), stored)));
        }
        return indexes;
    }

    private Optional<List<Integer>> positions(List<String> storedNames) {
        List<Integer> positions =
                storedNames.stream().map(declaration::positionOf).toList();
        return positions.contains(-1) ? Optional.empty() : Optional.of(positions);
    }
}
