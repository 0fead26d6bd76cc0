package org.legacyfmt.hyper.storage;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.scan.TableDefinition;

/** A table at one commit. Each thing is read when it is first asked for. Thread-safe. */
public final class HyperRelation {
    private static final int DROPPED = 0;
    private static final int PLAIN = 1;
    private static final int PACKED = 2;
    private static final int MAX_BLOCKS = 1 << 20;

    /** Stands for this relation in cache keys, so that entries of an old commit do not keep its directory alive. */
    private final Object identity = new Object();

    private final Commit commit;
    private final HyperCatalog catalog;
    private final CatalogTable entry;
    private final Place place;
    private final Cache cache;
    private final Supplier<List<HyperAttribute>> attributes;
    private final Supplier<List<Block>> blocks = Suppliers.memoize(this::readBlocks);
    private final Map<ObjectId, ZoneMap> zoneMaps = new ConcurrentHashMap<>();
    private final Map<ObjectId, Boolean> smallEntries = new ConcurrentHashMap<>();

    private record CacheKey(Object relation, ObjectId id) {}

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

    /** The blocks that have live rows. */
    public List<Block> blocks() {
        return blocks.get();
    }

    /** Checks the objects that only Tableau's engine needs: the sample, the indexes and packed blocks' row counts. */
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

    Place place(Block block) {
        return place.in("block " + block.number());
    }

    Place place(Block block, int column) {
        return place(block).in("column " + attributes().get(column).column().name());
    }

    long storedBytes(Block block) {
        long bytes = commit.storedBytes(ObjectId.plainBlock(number(), block.number()));
        for (int column = 0; column < attributes().size(); column++) {
            bytes += commit.storedBytes(id(block, column));
        }
        return bytes;
    }

    long storedBytes(Block block, List<Integer> columns) {
        return columns.stream()
                .mapToLong(column -> commit.storedBytes(id(block, column)))
                .sum();
    }

    PlainBlock plainBlock(Block block) {
        ObjectId id = ObjectId.plainBlock(number(), block.number());
        return cache.get(new CacheKey(identity, id), PlainBlock.class, () -> {
            Place blockPlace = place(block);
            return new PlainBlock(commit.read(id, blockPlace), block.rows(), attributes(), blockPlace);
        });
    }

    PackedColumn packedColumn(Block block, int column) {
        ObjectId id = id(block, column);
        return cache.get(new CacheKey(identity, id), PackedColumn.class, () -> {
            Place columnPlace = place(block, column);
            HyperAttribute attribute = attributes().get(column);
            PackedColumn packed =
                    ColumnObject.decode(commit.read(id, columnPlace), attribute, block.rows(), columnPlace);
            zoneMaps.put(id, packed.zoneMap());
            return packed;
        });
    }

    /** A zone map outlives its column's stay in the cache, so a block that was once read is skipped for free. */
    @Nullable
    ZoneMap knownZoneMap(Block block, int column) {
        return zoneMaps.get(id(block, column));
    }

    /** Looks at the column's header alone. If that is damaged, so that this is wrong, reading the column fails. */
    boolean hasSmallEntries(Block block, int column) {
        return smallEntries.computeIfAbsent(
                id(block, column),
                id -> commit.peek(id, ColumnObject.SCHEME_END, place(block, column))
                        .filter(ColumnObject::hasSmallEntries)
                        .isPresent());
    }

    private ObjectId id(Block block, int column) {
        return ObjectId.column(number(), block.number(), column);
    }

    /** The header is a u64 that bounds the row numbers, then a u32 kind for each block. */
    private List<Block> readBlocks() {
        Place headerPlace = place.in("header");
        byte[] header = commit.read(ObjectId.header(number()), headerPlace);
        long total = header.length < Long.BYTES ? -1 : LittleEndian.s64(header, 0);
        long count = Math.floorDiv(total - 1, Block.MAX_ROWS) + 1;
        if (total < 0 || header.length != Long.BYTES + count * Integer.BYTES) {
            throw headerPlace.damaged("its " + header.length + " bytes do not match its count of rows");
        }
        if (count > MAX_BLOCKS) {
            throw headerPlace.overLimit("it lists more than " + MAX_BLOCKS + " blocks");
        }
        DeletedRows deleted = readDeletedRows(total);
        List<Block> live = new ArrayList<>();
        for (int position = 0; position < count; position++) {
            int kind = LittleEndian.s32(header, Long.BYTES + position * Integer.BYTES);
            if (kind != DROPPED && kind != PLAIN && kind != PACKED) {
                throw headerPlace.unsupported("block kind " + kind);
            }
            int rows = (int) Math.min(Block.MAX_ROWS, total - (long) position * Block.MAX_ROWS);
            Block block = new Block(this, position, kind == PLAIN, rows, deleted);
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
