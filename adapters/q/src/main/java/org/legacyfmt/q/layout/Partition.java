package org.legacyfmt.q.layout;

import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Pattern;
import org.legacyfmt.core.io.FilePaths;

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
}
