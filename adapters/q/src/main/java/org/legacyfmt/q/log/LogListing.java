package org.legacyfmt.q.log;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.q.storage.GzipCopies;
import org.legacyfmt.q.storage.LogFile;
import org.legacyfmt.q.storage.LogName;
import org.legacyfmt.q.storage.Watched;

/** The logs at a path. Each keeps its {@link LogFile}, and so its index, from statement to statement. Thread-safe. */
final class LogListing {
    private static final Comparator<LogFile> ORDER =
            Comparator.comparing(LogFile::name, LogName.ORDER).thenComparing(LogFile::path);

    private final Path path;
    private final GzipCopies copies;
    private final Map<Path, Watched<Boolean>> verdicts = new HashMap<>();
    private final Map<Path, LogFile> known = new HashMap<>();

    /**
     * @param logs by date and time
     * @param duplicates backups of those, which would double their rows
     */
    record Listed(List<LogFile> logs, List<Unread> duplicates) {}

    LogListing(Path path, GzipCopies copies) {
        this.path = path;
        this.copies = copies;
    }

    static boolean isVisible(Path entry) {
        return !FilePaths.name(entry).startsWith(".");
    }

    synchronized Listed current(Cancellation cancellation) {
        List<Path> paths = Files.isDirectory(path)
                ? FilePaths.list(path, entry -> isVisible(entry) && isLog(entry, cancellation))
                : List.of(path);
        known.keySet().retainAll(new HashSet<>(paths));
        verdicts.keySet().removeIf(Files::notExists);
        List<LogFile> logs = new ArrayList<>();
        List<Unread> duplicates = new ArrayList<>();
        Map<String, LogFile> byStem = new HashMap<>();
        paths.forEach(entry -> known.computeIfAbsent(entry, added -> new LogFile(added, copies)));
        for (LogFile log : known.values().stream().sorted(ORDER).toList()) {
            Optional<LogFile> original = originalOf(log, byStem);
            if (original.isPresent()) {
                duplicates.add(duplicate(log, original.get()));
            } else {
                logs.add(log);
                byStem.putIfAbsent(log.name().stem(), log);
            }
        }
        return new Listed(logs, duplicates);
    }

    /** A file that may not be read counts if its name ends in a date, so that its rows do not go missing unnoticed. */
    private boolean isLog(Path entry, Cancellation cancellation) {
        cancellation.check();
        if (!Files.isRegularFile(entry)) {
            return false;
        }
        if (!Files.isReadable(entry)) {
            LogName name = LogName.of(entry);
            return known.containsKey(entry)
                    || (name.date() != null && name.stem().matches(".*\\d"));
        }
        Watched<Boolean> verdict = Watched.refresh(verdicts.get(entry), entry, stamp -> LogFile.isLog(entry));
        verdicts.put(entry, verdict);
        return verdict.value();
    }

    /** A backup has a name that extends the original's, as in {@code sym2024.06.01.bak}, and the same first messages. */
    private static Optional<LogFile> originalOf(LogFile log, Map<String, LogFile> byStem) {
        String name = log.name().text();
        return IntStream.rangeClosed(1, name.length())
                .filter(end -> end == name.length() || !Character.isDigit(name.charAt(end)))
                .mapToObj(end -> byStem.get(name.substring(0, end)))
                .filter(other -> other != null && Files.isReadable(other.path()) && Files.isReadable(log.path()))
                .filter(log::startsLike)
                .findFirst();
    }

    private static Unread duplicate(LogFile copy, LogFile original) {
        return new Unread(
                copy.path(),
                FileStamp.of(copy.path()).size(),
                "it is a copy of " + FilePaths.name(original.path()) + ", and would double its rows",
                "open it by its own path");
    }
}
