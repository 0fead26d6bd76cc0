package org.legacyfmt.q.layout;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.StoredText;

/** Reads {@code par.txt}, which names the folders that hold the partitions, one on each line. */
public final class Segments {
    public static final String FILE = "par.txt";
    public static final Option OPTION = Option.text(
            "segments",
            "",
            "q: old=new path prefixes, separated by commas, for a database moved away from its par.txt paths");

    private static final int MAX_BYTES = 1 << 20;
    private static final CharMatcher SEPARATOR = CharMatcher.anyOf("/\\");
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

    private static final Pattern OBJECT_STORE = Pattern.compile("[A-Za-z][A-Za-z0-9]+://[^/]*");

    /** The longest prefix first. */
    private final List<Move> moves;

    private record Move(String from, String to) {}

    public Segments(String option) {
        List<Move> parsed = new ArrayList<>();
        for (String pair : Splitter.on(',').trimResults().omitEmptyStrings().split(option)) {
            List<String> sides = Splitter.on('=').limit(2).trimResults().splitToList(pair);
            if (sides.size() != 2 || sides.contains("")) {
                throw OPTION.invalid(option, "use old=new, such as /mnt/disk1=/data/disk1, with commas between pairs");
            }
            parsed.add(new Move(SEPARATOR.trimTrailingFrom(SEPARATOR.replaceFrom(sides.get(0), '/')), sides.get(1)));
        }
        parsed.sort(Comparator.comparing(move -> -move.from().length()));
        this.moves = List.copyOf(parsed);
    }

    /** The segments of a database, each of which exists and counts once; none if its partitions are in the root. */
    List<Path> read(Path root, Charset charset) {
        Path file = root.resolve(FILE);
        if (!Files.exists(file)) {
            return List.of();
        }
        byte[] bytes = DataFile.head(file, MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw FormatException.overLimit(file, "it is longer than " + MAX_BYTES + " bytes");
        }
        Set<Path> seen = new HashSet<>();
        return StoredText.decode(charset, bytes, 0, bytes.length, file.toString())
                .lines()
                .map(PADDING::trimFrom)
                .filter(line -> !line.isEmpty())
                .map(line -> locate(file, line))
                .filter(segment -> seen.add(FilePaths.real(segment)))
                .toList();
    }

    private Path locate(Path file, String line) {
        String moved = move(line);
        try {
            Path segment = file.resolveSibling(moved);
            if (Files.isDirectory(segment)) {
                return segment;
            }
        } catch (InvalidPathException e) {
            throw missing(file, line, moved, e);
        }
        throw missing(file, line, moved, null);
    }

    private String move(String line) {
        String path = SEPARATOR.replaceFrom(line, '/');
        return moves.stream()
                .filter(move -> (path + "/").startsWith(move.from() + "/"))
                .findFirst()
                .map(move -> move.to() + path.substring(move.from().length()))
                .orElse(line);
    }

    private static FormatException missing(Path file, String line, String moved, @Nullable Throwable cause) {
        Matcher bucket = OBJECT_STORE.matcher(moved);
        String remedy = bucket.lookingAt()
                ? "which is in an object store; mount or copy the bucket, and set the option segments=" + bucket.group()
                        + "=/where/it/is"
                : "which does not exist; if it is elsewhere now, set the option segments=old=new";
        return new FormatException(
                Fault.UNREADABLE,
                file + " names the segment " + line + (moved.equals(line) ? "" : ", moved to " + moved) + ", " + remedy,
                cause);
    }
}
