package org.legacyfmt.hyper.storage;

import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Place;

/** A Hyper database at one commit. Opening it reads the root records, the directory and the catalog. Thread-safe. */
public final class HyperFile {
    private final Commit commit;
    private final Place place;
    private final HyperCatalog catalog;
    private final List<HyperRelation> relations;

    private HyperFile(Commit commit, Place place, HyperCatalog catalog, List<HyperRelation> relations) {
        this.commit = commit;
        this.place = place;
        this.catalog = catalog;
        this.relations = relations;
    }

    /** Opens the file at {@code path}, whose faults are reported at {@code place}. */
    public static HyperFile open(Path path, Place place, ReadOptions options, Cache cache) {
        Commit commit = Commit.latest(path, place);
        Place catalogPlace = place.in("catalog");
        HyperCatalog catalog = HyperCatalog.parse(commit.read(ObjectId.CATALOG, catalogPlace), catalogPlace);
        if (commit.root().alone() && catalog.tables().isEmpty()) {
            throw place.damaged("one root record is invalid, and the commit of the other has no tables");
        }
        List<HyperRelation> relations = catalog.tables().stream()
                .map(entry -> new HyperRelation(commit, catalog, entry, place, options, cache))
                .toList();
        return new HyperFile(commit, place, catalog, relations);
    }

    /** Either root record is enough, since the first may be the damaged one. */
    public static boolean hasSignature(byte[] head) {
        return RootRecord.hasSignature(head, 0) || RootRecord.hasSignature(head, RootRecord.BYTES);
    }

    public int format() {
        return commit.root().format();
    }

    /** Whether the file has been neither written to nor replaced since it was opened. */
    public boolean isCurrent() {
        return commit.isCurrent();
    }

    public List<String> schemas() {
        return catalog.schemas();
    }

    public List<HyperRelation> relations() {
        return relations;
    }

    public List<String> warnings() {
        return commit.root().warning(place).stream().toList();
    }
}
