package org.legacyfmt.q.storage;

import com.google.common.collect.ImmutableSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;

/**
 * Keeps track of which tables the partitions hold, at a cost for each statement that does not grow with their number.
 *
 * <p>This only decides which tables are listed and where their columns are looked up. A scan goes to the disk for every
 * partition that it wants, so rows are never stale.
 */
final class PartitionWatcher {
    /** New tables turn up in the newest partitions, which are checked for every statement. */
    private static final int NEWEST = 8;

    private static final Duration FULL_CHECK_INTERVAL = Duration.ofSeconds(5);

    private final Path root;
    private Map<Path, Watched<Contents>> contents = new HashMap<>();
    private Partitions partitions = Partitions.NONE;
    private List<String> warnings = List.of();
    /** When all partitions were last checked, by {@link System#nanoTime()}; empty if that is due. */
    private OptionalLong fullCheck = OptionalLong.empty();

    /**
     * The names of a partition's subfolders. One without a {@code .d} may get it without the partition's stamp changing.
     *
     * @param unfinished those that have files but no {@code .d}
     * @param complete whether all are tables
     */
    private record Contents(Set<Path> tables, Set<Path> unfinished, boolean complete) {
        static final Contents NONE = new Contents(Set.of(), Set.of(), true);
    }

    PartitionWatcher(Path root) {
        this.root = root;
    }

    /** Notes that partition folders have come or gone. */
    void invalidate() {
        fullCheck = OptionalLong.empty();
    }

    Partitions current(Supplier<List<Partition>> folders, ReadContext context) {
        if (fullCheck.isEmpty()
                || System.nanoTime() - fullCheck.getAsLong() > FULL_CHECK_INTERVAL.toNanos()
                || partitions.all().isEmpty()
                || haveNewestChanged()) {
            invalidate();
            List<Partition> all = folders.get();
            Map<Path, Watched<Contents>> checked = new HashMap<>();
            for (Partition partition : all) {
                context.cancellation().check();
                refresh(partition.folder()).ifPresent(found -> checked.put(partition.folder(), found));
            }
            contents = checked;
            partitions =
                    Partitions.of(root, all, partition -> contentsOf(partition).tables());
            warnings = findUnfinished(context);
            fullCheck = OptionalLong.of(System.nanoTime());
        }
        return partitions;
    }

    /** About the partitions last returned. */
    List<String> warnings() {
        return warnings;
    }

    static boolean holdsTable(Path partition) {
        return Files.isDirectory(partition)
                && Files.isReadable(partition)
                && QFileNames.list(partition).stream().anyMatch(SplayedTable::isSplayed);
    }

    /**
     * After a table's newest partition, columns without a {@code .d} are passed over, since q writes that file last. A
     * table that has no {@code .d} at all is named once.
     */
    private List<String> findUnfinished(ReadContext context) {
        List<String> found = new ArrayList<>();
        Set<Path> unlisted = new HashSet<>();
        for (int position = 0; position < partitions.all().size(); position++) {
            Partition partition = partitions.all().get(position);
            for (Path name : contentsOf(partition).unfinished()) {
                Partitions.Spread spread = partitions.tables().get(name.toString());
                Path table = partition.folder().resolve(name);
                if (spread == null
                        ? unlisted.add(name) && SplayedTable.hasColumns(table, context)
                        : spread.last() < position) {
                    found.add(SplayedTable.warnOfLostList(table));
                }
            }
        }
        return List.copyOf(found);
    }

    private boolean haveNewestChanged() {
        List<Partition> all = partitions.all();
        for (Partition partition : all.subList(Math.max(0, all.size() - NEWEST), all.size())) {
            Watched<Contents> now = refresh(partition.folder()).orElse(null);
            if (!valueOf(now).equals(contentsOf(partition))) {
                return true;
            }
            if (now != null) {
                contents.put(partition.folder(), now);
            }
        }
        return false;
    }

    /** Returns nothing for a partition that cannot be listed, which is an error only to a scan that wants it. */
    private Optional<Watched<Contents>> refresh(Path folder) {
        Watched<Contents> earlier = contents.get(folder);
        try {
            return Optional.of(Watched.refresh(
                    earlier != null && earlier.value().complete() ? earlier : null, folder, stamp -> list(folder)));
        } catch (FormatException e) {
            return Optional.empty();
        }
    }

    private static Contents list(Path folder) {
        Set<Path> tables = new HashSet<>();
        ImmutableSet.Builder<Path> unfinished = ImmutableSet.builder();
        boolean complete = true;
        for (Path entry : QFileNames.list(folder)) {
            if (SplayedTable.isSplayed(entry)) {
                tables.add(entry.getFileName());
            } else if (Files.isDirectory(entry)) {
                complete = false;
                if (Files.isReadable(entry) && !QFileNames.list(entry).isEmpty()) {
                    unfinished.add(entry.getFileName());
                }
            }
        }
        return new Contents(Set.copyOf(tables), unfinished.build(), complete);
    }

    private Contents contentsOf(Partition partition) {
        return valueOf(contents.get(partition.folder()));
    }

    private static Contents valueOf(@Nullable Watched<Contents> watched) {
        return watched == null ? Contents.NONE : watched.value();
    }
}
