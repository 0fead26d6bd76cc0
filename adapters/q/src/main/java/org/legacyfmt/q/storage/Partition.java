package org.legacyfmt.q.storage;

import com.google.common.primitives.Longs;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Pattern;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;

/**
 * A folder that is named like a partition.
 *
 * @param kind what the name alone suggests
 * @param value a {@code LocalDate} or a {@code Long}
 */
public record Partition(Path folder, PartitionKind kind, Object value) {
    private static final Pattern DATE = Pattern.compile("\\d{4}\\.\\d\\d(\\.\\d\\d)?");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final int YEAR_LENGTH = "2024".length();
    private static final int MONTH_LENGTH = "2024.01".length();

    public static Optional<Partition> named(Path folder) {
        String name = FilePaths.name(folder);
        if (NUMBER.matcher(name).matches()) {
            PartitionKind kind = name.length() == YEAR_LENGTH ? PartitionKind.YEAR : PartitionKind.INT;
            return Optional.ofNullable(Longs.tryParse(name)).map(number -> new Partition(folder, kind, number));
        }
        if (!DATE.matcher(name).matches()) {
            return Optional.empty();
        }
        boolean month = name.length() == MONTH_LENGTH;
        try {
            LocalDate date = LocalDate.parse(name.replace('.', '-') + (month ? "-01" : ""));
            return Optional.of(new Partition(folder, month ? PartitionKind.MONTH : PartitionKind.DATE, date));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /**
     * Opens a table's share of this partition, if it has one.
     *
     * @param newest whether no later partition has the table. q writes a {@code .d} last, so only there are columns
     *     without one still being written, rather than damaged.
     */
    public Optional<StoredTable> open(Path table, boolean newest, ReadContext context) {
        Path path = folder.resolve(table);
        if (SplayedTable.isSplayed(path)) {
            return Optional.of(SplayedTable.open(path, context));
        }
        if (Files.isRegularFile(path) && FileKind.of(path, context).mayBeTable()) {
            return Optional.of(FlatTable.open(path, context));
        }
        if (Files.notExists(path, LinkOption.NOFOLLOW_LINKS) || Files.isRegularFile(path)) {
            // A partition that is gone, or a link to a disk that is not mounted, must not pass for an empty one.
            FileStamp.of(folder);
        } else if (!QFileNames.list(path).isEmpty() && !newest) {
            throw FormatException.damaged(path, "it has column files, but no .d that names them");
        }
        return Optional.empty();
    }
}
