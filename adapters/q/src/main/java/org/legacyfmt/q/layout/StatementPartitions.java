package org.legacyfmt.q.layout;

import com.google.common.collect.Sets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.Watched;

/**
 * The partitions as one statement sees them. The index of older partitions may be a few seconds old, so a scan compares
 * it with the disk for each partition that it wants. Thread-safe.
 */
public final class StatementPartitions {
    static final StatementPartitions NONE = new StatementPartitions(PartitionIndex.NONE, Map.of(), 0, true, () -> {});

    private final PartitionIndex index;
    private final Map<Partition, Watched<PartitionContents>> listings;
    private final long fullChecks;
    private final boolean allChecked;
    private final Runnable markOutdated;

    /** {@code allChecked} says whether every partition was checked for this very statement. */
    StatementPartitions(
            PartitionIndex index,
            Map<Partition, Watched<PartitionContents>> listings,
            long fullChecks,
            boolean allChecked,
            Runnable markOutdated) {
        this.index = index;
        this.listings = listings;
        this.fullChecks = fullChecks;
        this.allChecked = allChecked;
        this.markOutdated = markOutdated;
    }

    public PartitionIndex index() {
        return index;
    }

    /** How often all partitions have been checked. Whatever else is kept about them is checked as often. */
    public long fullChecks() {
        return fullChecks;
    }

    /** The shares of a table in one partition. Fails if one has gone under the statement, or it cannot be listed. */
    public List<TableShare> shares(String table, PartitionIndex.Spread spread, int position, ReadContext context) {
        Path folder = index.all().get(position).folder();
        List<TableShare> shares = index.contents(position).sharesOf(table);
        if (!isCurrent(shares, spread, position)) {
            if (Files.notExists(folder, LinkOption.NOFOLLOW_LINKS)) {
                throw changed(folder);
            }
            List<TableShare> now = PartitionContents.list(folder, context).sharesOf(table);
            for (TableShare gone : Sets.difference(Set.copyOf(shares), Set.copyOf(now))) {
                if (gone.finished() && (allChecked || context.hasGoneSinceBeginning(gone.path()))) {
                    throw changed(gone.path());
                }
            }
            if (!now.equals(shares)) {
                markOutdated.run();
            }
            shares = now;
        }
        return shares.stream()
                .filter(share -> !spread.isBeingWritten(share, position))
                .toList();
    }

    /** The error for a share that is not as it was listed. The next statement lists all partitions anew. */
    public FormatException changed(Path path) {
        markOutdated.run();
        return FormatException.changed(path);
    }

    private boolean isCurrent(List<TableShare> listed, PartitionIndex.Spread spread, int position) {
        Partition partition = index.all().get(position);
        Watched<PartitionContents> listing = listings.get(partition);
        if (listing == null) {
            return false;
        }
        if (position >= index.all().size() - PartitionWatcher.NEWEST) {
            return true;
        }
        if (spread.byNumber() || spread.bySymbol() || !listing.value().isShallow() || !listing.isCurrent()) {
            return false;
        }
        // The partition's time proves nothing where folder times never change, so the table itself is looked for too.
        return listed.isEmpty()
                ? Files.notExists(partition.folder().resolve(spread.folderName()))
                : listed.get(0).isThere();
    }
}
