package org.legacyfmt.q.layout;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.storage.FileKind;
import org.legacyfmt.q.storage.QFileNames;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.SplayedTable;

/**
 * The shares of tables in one partition, by the table's name. They are ordered by number and then by symbol.
 *
 * <pre>
 * partition/table            splayed or flat
 * partition/9/table          intraday, by a number such as the hour
 * partition/table/AAPL       intraday, by symbol
 * </pre>
 */
record PartitionContents(ImmutableListMultimap<String, TableShare> shares) {
    static final PartitionContents NONE = new PartitionContents(ImmutableListMultimap.of());

    private static final Comparator<TableShare> BY_NUMBER =
            Comparator.comparing(TableShare::number, Comparator.nullsFirst(Comparator.naturalOrder()));

    static PartitionContents list(Path partition, ReadContext context) {
        List<TableShare> shares = new ArrayList<>();
        addShares(partition, null, shares, context);
        shares.sort(BY_NUMBER);
        return new PartitionContents(Multimaps.index(shares, share -> FilePaths.name(share.tablePath())));
    }

    /** Whether a folder that can be listed holds a table. */
    static boolean holdsTable(Path partition, ReadContext context) {
        return isListable(partition) && !list(partition, context).tableNames().isEmpty();
    }

    List<TableShare> sharesOf(String table) {
        return shares.get(table);
    }

    /** The tables of which it has a finished share. */
    List<String> tableNames() {
        return shares.keySet().stream()
                .filter(table -> sharesOf(table).stream().anyMatch(TableShare::finished))
                .toList();
    }

    /** Whether every write that matters would change the time of the partition's own folder. */
    boolean isShallow() {
        return shares.values().stream().allMatch(share -> share.finished() && !share.isIntraday());
    }

    private static void addShares(Path folder, @Nullable Long number, List<TableShare> shares, ReadContext context) {
        for (Path entry : QFileNames.list(folder)) {
            if (SplayedTable.isSplayed(entry) || FileKind.of(entry, context).mayBeTable()) {
                shares.add(new TableShare(entry, number, null, true));
            } else if (!Files.isRegularFile(entry)) {
                addSharesBelow(entry, number, shares, context);
            }
        }
    }

    private static void addSharesBelow(
            Path folder, @Nullable Long number, List<TableShare> shares, ReadContext context) {
        Optional<Partition> level = Partition.named(folder);
        if (level.isPresent()) {
            if (number == null && level.get().value() instanceof Long value) {
                addShares(folder, value, shares, context);
            }
            return;
        }
        List<Path> entries = isListable(folder) ? QFileNames.list(folder) : List.of();
        if (entries.stream().noneMatch(SplayedTable::isSplayed)) {
            if (!isEmptyFolder(folder)) {
                shares.add(new TableShare(folder, number, null, false));
            }
        } else if (!isCopy(folder, entries)) {
            for (Path entry : entries) {
                boolean finished = SplayedTable.isSplayed(entry);
                if (finished || !(Files.isRegularFile(entry) || isEmptyFolder(entry))) {
                    shares.add(new TableShare(entry, number, FilePaths.name(entry), finished));
                }
            }
        }
    }

    /** A folder of symbols has no domain of its own, and none of its entries is named like a table beside it. */
    private static boolean isCopy(Path folder, List<Path> entries) {
        return Files.isRegularFile(folder.resolve(RootFolder.DEFAULT_DOMAIN))
                || entries.stream()
                        .anyMatch(entry -> SplayedTable.isSplayed(folder.resolveSibling(entry.getFileName())));
    }

    private static boolean isEmptyFolder(Path path) {
        return isListable(path) && QFileNames.list(path).isEmpty();
    }

    private static boolean isListable(Path path) {
        return Files.isDirectory(path) && Files.isReadable(path);
    }
}
