package org.legacyfmt.tde.storage;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Place;
import org.legacyfmt.tde.storage.SystemTables.CatalogEntry;

/** A Tableau Data Engine database as it was when it was opened. Opening it reads only the catalog. Thread-safe. */
public final class TdeFile {
    private static final byte[] SIGNATURE = HexFormat.of().parseHex("20020162a01eab07");
    public static final int SIGNATURE_BYTES = SIGNATURE.length;

    /** The catalog, and Tableau's answers to earlier queries. */
    private static final Set<String> INTERNAL_SCHEMAS = Set.of("SYS", "Cache");

    /** Holds the XML of the data source. */
    private static final String INTERNAL_TABLE = "$TableauMetadata";

    private final PinnedFile source;
    private final Place place;
    private final TdeOptions options;
    private final Cache cache;
    private final StreamDirectory root;
    private final List<String> schemas = new ArrayList<>();
    private final List<TdeRelation> relations = new ArrayList<>();

    /** Opens the file at {@code path}, whose faults are reported at {@code place}. */
    public TdeFile(Path path, Place place, TdeOptions options, Cache cache) {
        this.source = new PinnedFile(path, place);
        this.place = place;
        this.options = options;
        this.cache = cache;
        this.root = source.read(file -> StreamDirectory.root(file, place));
        String version = source.read(file -> root.properties(file, ".database.type", place))
                .text("version-major");
        if (!version.equals("1")) {
            throw place.unsupported("database version " + version);
        }
        readCatalog(new SystemTables(source, root, place));
    }

    public static boolean hasSignature(byte[] head) {
        return head.length >= SIGNATURE_BYTES && Arrays.equals(head, 0, SIGNATURE_BYTES, SIGNATURE, 0, SIGNATURE_BYTES);
    }

    /** Whether the file has surely been neither written to nor replaced since it was opened. */
    public boolean isCurrent() {
        return source.isCurrent();
    }

    public List<String> schemas() {
        return Collections.unmodifiableList(schemas);
    }

    public List<TdeRelation> relations() {
        return Collections.unmodifiableList(relations);
    }

    Place place() {
        return place;
    }

    boolean isCollated() {
        return options.collated();
    }

    TableStreams openStreams(String schemaDirectory, String tableDirectory, List<ColumnDescriptor> columns) {
        List<ColumnStreams> streams = source.read(file -> {
            StreamDirectory directory = root.directory(file, schemaDirectory).directory(file, tableDirectory);
            return columns.stream()
                    .map(column -> ColumnStreams.open(file, directory, column))
                    .toList();
        });
        return new TableStreams(source, streams, options.heapBudget(), cache);
    }

    static void checkNames(List<CatalogEntry> entries, String kind, Place place) {
        Set<String> names = new HashSet<>();
        for (CatalogEntry entry : entries) {
            if (entry.name().isEmpty() || entry.name().indexOf('\0') >= 0) {
                throw place.damaged("the name of a " + kind + " is empty or holds the character NUL");
            }
            if (!names.add(entry.name())) {
                throw place.damaged("two " + kind + "s have the name " + entry.name());
            }
        }
    }

    private void readCatalog(SystemTables catalog) {
        List<CatalogEntry> allSchemas = catalog.schemas();
        ListMultimap<Long, CatalogEntry> tables = Multimaps.index(catalog.tables(), CatalogEntry::parent);
        ListMultimap<Long, CatalogEntry> columns = Multimaps.index(catalog.columns(), CatalogEntry::parent);
        checkNames(allSchemas, "schema", place);
        for (CatalogEntry schema : allSchemas) {
            if (INTERNAL_SCHEMAS.contains(schema.name())) {
                continue;
            }
            schemas.add(schema.name());
            checkNames(tables.get(schema.id()), "table", place);
            tables.get(schema.id()).stream()
                    .filter(table -> !table.name().equals(INTERNAL_TABLE))
                    .forEach(table -> relations.add(new TdeRelation(this, schema, table, columns.get(table.id()))));
        }
    }
}
