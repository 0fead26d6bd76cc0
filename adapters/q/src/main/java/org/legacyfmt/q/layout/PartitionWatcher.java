package org.legacyfmt.q.layout;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.Watched;

/**
 * Keeps the {@link PartitionIndex} of a root up to date, at a cost for each statement that does not grow with the
 * number of partitions. The newest are listed for every statement, and all are checked from time to time.
 */
final class PartitionWatcher {
    /** New tables turn up in the newest partitions. */
    static final int NEWEST = 8;

    /** The time between full checks grows with their cost, so that they take under a hundredth of it. */
    private static final Duration INTERVAL_PER_PARTITION = Duration.ofMillis(2);

    private static final Duration MAX_INTERVAL = Duration.ofSeconds(5);

    /** Folder times never change on some mounts, so they are trusted for no longer than this. */
    private static final Duration TRUST_IN_FOLDER_TIMES = Duration.ofMinutes(1);

    private final Path root;
    private final AtomicBoolean outdated = new AtomicBoolean();
    private final Stopwatch sinceFullCheck = Stopwatch.createStarted();
    private final Stopwatch sinceFullListing = Stopwatch.createStarted();
    private List<Partition> folders = List.of();
    private Map<Partition, Watched<PartitionContents>> listings = Map.of();
    private PartitionIndex index = PartitionIndex.NONE;
    private long fullChecks;

    PartitionWatcher(Path root) {
        this.root = root;
    }

    /** The partitions for a statement that is about to begin. {@code current} are the folders named like partitions. */
    StatementPartitions refresh(List<Partition> current, ReadContext context) {
        Duration interval = Comparators.min(INTERVAL_PER_PARTITION.multipliedBy(current.size()), MAX_INTERVAL);
        boolean distrusted =
                outdated.getAndSet(false) || sinceFullListing.elapsed().compareTo(TRUST_IN_FOLDER_TIMES) > 0;
        if (distrusted) {
            listings = Map.of();
            sinceFullListing.reset().start();
        }
        boolean checksAll = listings.isEmpty()
                || !current.equals(folders)
                || sinceFullCheck.elapsed().compareTo(interval) > 0
                || haveNewestChanged(context);
        if (checksAll) {
            checkAll(current, context);
        }
        return new StatementPartitions(index, listings, fullChecks, checksAll, () -> outdated.set(true));
    }

    private void checkAll(List<Partition> current, ReadContext context) {
        Map<Partition, Watched<PartitionContents>> earlier = new HashMap<>(listings);
        earlier.values().removeIf(listing -> !listing.value().isShallow());
        current.stream()
                .filter(partition -> partition.kind().family() == index.kind().family())
                .collect(Comparators.greatest(NEWEST, Comparator.comparing(Partition::value, ValueOrder::compare)))
                .forEach(earlier::remove);
        // A check that is cancelled leaves nothing, so that the next statement starts again.
        listings = Map.of();
        Map<Partition, Watched<PartitionContents>> checked = new HashMap<>();
        for (Partition partition : current) {
            context.cancellation().check();
            list(partition, earlier.get(partition), context).ifPresent(listing -> checked.put(partition, listing));
        }
        index = PartitionIndex.of(root, current, Maps.transformValues(checked, Watched::value));
        folders = current;
        listings = checked;
        fullChecks++;
        sinceFullCheck.reset().start();
    }

    private boolean haveNewestChanged(ReadContext context) {
        int count = index.all().size();
        return count == 0
                || IntStream.range(Math.max(0, count - NEWEST), count)
                        .anyMatch(position -> !list(index.all().get(position), null, context)
                                .map(Watched::value)
                                .orElse(PartitionContents.NONE)
                                .equals(index.contents(position)));
    }

    /** Returns nothing for a partition that cannot be listed, which is an error only to a scan that wants it. */
    private static Optional<Watched<PartitionContents>> list(
            Partition partition, @Nullable Watched<PartitionContents> earlier, ReadContext context) {
        try {
            return Optional.of(Watched.refresh(
                    earlier, partition.folder(), stamp -> PartitionContents.list(partition.folder(), context)));
        } catch (FormatException e) {
            return Optional.empty();
        }
    }
}
