package org.legacyfmt.hyper.storage;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.scan.TableDefinition;

/** A table at one commit. Its columns, blocks and statistics are each read on first use. Thread-safe. */
public final class HyperRelation {
    private static final int DROPPED = 0;
    private static final int PLAIN = 1;
    private static final int PACKED = 2;
    private static final int MAX_BLOCKS = 1 << 20;

    private final Commit commit;
    private final HyperCatalog catalog;
    private final CatalogTable entry;
    private final Place place;
    private final ReadOptions options;
    private final Cache cache;
    private final Supplier<List<HyperAttribute>> attributes;
    private final Supplier<List<DataBlock>> blocks = Suppliers.memoize(this::readBlocks);
    private final Supplier<List<ColumnStatistics>> statistics = Suppliers.memoize(this::readStatistics);
    private final Map<ObjectId, ZoneMap> zoneMaps = new ConcurrentHashMap<>();
    private final Map<ObjectId, Boolean> smallEntries = new ConcurrentHashMap<>();

    /** Equal in all connections that read the same commit in the same way. */
    private record CachedObjectId(Object version, Place place, ReadOptions options, ObjectId id) {}

    HyperRelation(
            Commit commit,
            HyperCatalog catalog,
            CatalogTable entry,
            Place filePlace,
            ReadOptions options,
            Cache cache) {
        this.commit = commit;
        this.catalog = catalog;
        this.entry = entry;
        this.place = filePlace.in("table " + entry.schema() + "." + entry.name());
        this.options = options;
        this.cache = cache;
        this.attributes = Suppliers.memoize(() -> entry.attributes(commit.root().format(), options, place));
    }

    public String schema() {
        return entry.schema();
    }

    public String name() {
        return entry.name();
    }

    public TableDefinition definition() {
        return entry.definition(attributes(), catalog);
    }

    public ColumnStatistics statistics(int column) {
        return statistics.get().isEmpty()
                ? ColumnStatistics.UNKNOWN
                : statistics.get().get(column);
    }

    /** The blocks that have live rows. */
    public List<DataBlock> blocks() {
        return blocks.get();
    }

    /** Checks the objects that no scan reads: the sample, the indexes and packed blocks' row counts. */
    public void verifyUnreadObjects(Faults faults) {
        for (ObjectId id : commit.objectsOf(number())) {
            if (id.isSampleOrIndex()) {
                faults.check(() -> commit.read(id, place.in("sample or index")));
            } else if (id.equals(ObjectId.plainBlock(number(), id.block()))) {
                faults.check(() -> commit.read(id, place.in("block " + id.block())));
            }
        }
    }

    int number() {
        return entry.number();
    }

    List<HyperAttribute> attributes() {
        return attributes.get();
    }

    Place place(DataBlock block) {
        return place.in("block " + block.number());
    }

    Place place(DataBlock block, int column) {
        return place(block).in("column " + attributes().get(column).column().name());
    }

    long storedBytes(DataBlock block) {
        long bytes = commit.storedBytes(ObjectId.plainBlock(number(), block.number()));
        for (int column = 0; column < attributes().size(); column++) {
            bytes += commit.storedBytes(id(block, column));
        }
        return bytes;
    }

    /** What the objects that hold some columns of a block take once they are unpacked. */
    long[] unpackedBytes(DataBlock block, Collection<Integer> columns) {
        return commit.unpackedBytes(
                block.isPlain() && !columns.isEmpty()
                        ? List.of(ObjectId.plainBlock(number(), block.number()))
                        : columns.stream().map(column -> id(block, column)).toList());
    }

    PlainBlock plainBlock(DataBlock block) {
        ObjectId id = ObjectId.plainBlock(number(), block.number());
        return cache.get(key(id), PlainBlock.class, () -> {
            Place blockPlace = place(block);
            return new PlainBlock(commit.read(id, blockPlace), block.rows(), attributes(), blockPlace);
        });
    }

    PackedColumn packedColumn(DataBlock block, int column) {
        ObjectId id = id(block, column);
        PackedColumn packed = cache.get(key(id), PackedColumn.class, () -> {
            Place columnPlace = place(block, column);
            return ColumnObject.decode(
                    commit.readColumn(id, columnPlace), attributes().get(column), block.rows(), columnPlace);
        });
        zoneMaps.putIfAbsent(id, packed.zoneMap());
        return packed;
    }

    /** A zone map outlives its column's stay in the cache, so a block that was once read is skipped for free. */
    @Nullable
    ZoneMap knownZoneMap(DataBlock block, int column) {
        return zoneMaps.get(id(block, column));
    }

    /** Whether no string is over 255 bytes, by the column's unverified header. Damage there fails the later read. */
    boolean hasSmallEntries(DataBlock block, int column) {
        return smallEntries.computeIfAbsent(
                id(block, column),
                id -> commit.peek(id, ColumnObject.SCHEME_END, place(block, column))
                        .filter(ColumnObject::hasSmallEntries)
                        .isPresent());
    }

    private CachedObjectId key(ObjectId id) {
        return new CachedObjectId(commit.version(), place, options, id);
    }

    /** Only a table of several blocks is sure to have a sample. No result depends on it, so a bad one is passed over. */
    private List<ColumnStatistics> readStatistics() {
        ObjectId id = ObjectId.sample(number());
        try {
            return commit.contains(id) ? TableSample.parse(commit.read(id, place), attributes(), place) : List.of();
        } catch (FormatException unusable) {
            return List.of();
        }
    }

    private ObjectId id(DataBlock block, int column) {
        return ObjectId.column(number(), block.number(), column);
    }

    /** The header is a u64 that bounds the row numbers, then a u32 kind for each block. */
    private List<DataBlock> readBlocks() {
        Place headerPlace = place.in("header");
        byte[] header = commit.read(ObjectId.header(number()), headerPlace);
        long total = header.length < Long.BYTES ? -1 : LittleEndian.s64(header, 0);
        long count = Math.floorDiv(total - 1, DataBlock.MAX_ROWS) + 1;
        if (total < 0 || header.length != Long.BYTES + count * Integer.BYTES) {
            throw headerPlace.damaged("its " + header.length + " bytes do not match its count of rows");
        }
        if (count > MAX_BLOCKS) {
            throw headerPlace.overLimit("it lists more than " + MAX_BLOCKS + " blocks");
        }
        DeletedRows deleted = readDeletedRows(total);
        List<DataBlock> live = new ArrayList<>();
        for (int position = 0; position < count; position++) {
            int kind = LittleEndian.s32(header, Long.BYTES + position * Integer.BYTES);
            if (kind != DROPPED && kind != PLAIN && kind != PACKED) {
                throw headerPlace.unsupported("block kind " + kind);
            }
            int rows = (int) Math.min(DataBlock.MAX_ROWS, total - (long) position * DataBlock.MAX_ROWS);
            DataBlock block = new DataBlock(this, position, kind == PLAIN, rows, deleted);
            if (block.liveRows() == 0) {
                continue;
            }
            if (kind == DROPPED || !commit.contains(ObjectId.plainBlock(number(), position))) {
                throw place(block).damaged("it is missing, though it has rows that were not deleted");
            }
            live.add(block);
        }
        return List.copyOf(live);
    }

    private DeletedRows readDeletedRows(long total) {
        ObjectId id = ObjectId.deletedRanges(number());
        if (total == 0 || !commit.contains(id)) {
            return DeletedRows.NONE;
        }
        Place rangesPlace = place.in("deleted rows");
        return DeletedRows.parse(commit.read(id, rangesPlace), rangesPlace);
    }
}
