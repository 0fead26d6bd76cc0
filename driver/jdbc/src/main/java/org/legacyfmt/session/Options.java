package org.legacyfmt.session;

import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.exec.Settings;

/** The one table of options, and the values that a connection gives them. Names match in any letter case. */
public final class Options {
    private static final String ATTACH_PREFIX = "attach.";
    private static final Option ATTACH =
            Option.text(ATTACH_PREFIX + "<name>", "", "Another path, opened as the catalog <name>");
    private static final Option TIME_ZONES = Option.choice(
            "timeZones",
            List.of("native", "text"),
            "text gives TIMESTAMP WITH TIME ZONE as text, for tools without that type");
    private static final Option THREADS = Option.text("threads", "", "Threads for one statement; all cores if unset");
    private static final Option MEMORY_LIMIT = Option.text(
            "memoryLimit",
            "",
            "Memory for sorts, joins, groups and caches, such as 512MB; a quarter of the heap if unset");
    private static final Option TEMP_DIRECTORY = Option.text(
            "tempDirectory", "", "Folder for spills and unpacked extracts; the JVM's temporary folder if unset");

    /** The driver's options and every adapter's. */
    public static final List<Option> ALL = Stream.of(
                    Stream.of(ATTACH),
                    FormatSchemaFactory.installed().stream().flatMap(format -> format.options().stream()),
                    Stream.of(TIME_ZONES, THREADS, MEMORY_LIMIT, TEMP_DIRECTORY))
            .flatMap(options -> options)
            .distinct()
            .toList();

    /** Not an option for users: tests set this property to false to compare answers with and without optimisations. */
    private static final String OPTIMISED = "legacyfmt.optimised";

    private static final int MAX_THREADS = 1024;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?(?:([kmgt])(?:i?b)?|b?)");

    private final Map<String, String> values = new LinkedHashMap<>();
    private final Map<String, String> attachments = new LinkedHashMap<>();
    private final boolean optimised;

    /**
     * Merges options from two sources. A blank value leaves an option as it was.
     *
     * @param named from the URL or the command line, where an unknown name is an error; these win
     * @param properties from a tool, which may add keys of its own
     */
    public Options(Map<String, String> named, Properties properties) {
        Map<String, String> offered = new TreeMap<>();
        properties.stringPropertyNames().forEach(name -> offered.put(name, properties.getProperty(name)));
        properties.forEach((name, value) -> offered.put(name.toString(), value.toString()));
        offered.forEach(this::set);
        named.forEach((name, value) -> {
            if (!set(name, value)) {
                List<String> known = ALL.stream().map(Option::name).toList();
                throw new FormatException(
                        Fault.BAD_OPTION, "There is no option \"" + name + "\"" + Spelling.suggestion(name, known));
            }
        });
        optimised = !"false".equals(offered.get(OPTIMISED));
    }

    /** The options in a URL that may be half typed, found without looking at the disk. */
    public static Options asFarAsValid(String url, Properties properties) {
        try {
            return new Options(
                    ConnectionUrl.accepts(url)
                            ? ConnectionUrl.parse(url, path -> false).options()
                            : Map.of(),
                    properties);
        } catch (FormatException e) {
            return new Options(Map.of(), properties);
        }
    }

    /** The value as it was given, or else the default. */
    public String get(Option option) {
        return values.getOrDefault(option.name(), option.defaultValue());
    }

    /** Paths by the names of the catalogs that they are to become. */
    Map<String, String> attachments() {
        return Collections.unmodifiableMap(attachments);
    }

    /** The values that were given. All are checked, so that a mistake shows whichever format is at hand. */
    Map<String, String> checkedValues() {
        ALL.forEach(option -> option.check(get(option)));
        return Map.copyOf(values);
    }

    /** The values that were given for options which decide how stored values are read. */
    public Map<String, String> readingValues() {
        Map<String, String> reading = new TreeMap<>(values);
        Stream.of(TIME_ZONES, THREADS, MEMORY_LIMIT, TEMP_DIRECTORY).forEach(option -> reading.remove(option.name()));
        return reading;
    }

    /** Adapters apply {@code arrays=text} to stored arrays, but SQL can compute more. */
    Presentation presentation() {
        Set<Kind> asText = EnumSet.noneOf(Kind.class);
        Map.of("arrays", Kind.ARRAY, TIME_ZONES.name(), Kind.TIMESTAMP_TZ).forEach((option, kind) -> {
            if (values.getOrDefault(option, "").strip().equalsIgnoreCase("text")) {
                asText.add(kind);
            }
        });
        return new Presentation(asText);
    }

    Settings engineSettings() {
        return new Settings(threads(), memoryLimit(), optimised);
    }

    /** A new private folder in the chosen directory. */
    public TempFolder tempFolder() {
        String text = get(TEMP_DIRECTORY);
        if (text.isEmpty()) {
            return TempFolder.inDefaultDirectory();
        }
        Path parent = UserPath.parse(text)
                .filter(Files::isDirectory)
                .orElseThrow(() -> TEMP_DIRECTORY.invalid(text, "name a folder that exists"));
        return new TempFolder(parent.toAbsolutePath());
    }

    private int threads() {
        String text = get(THREADS);
        if (text.isEmpty()) {
            return Runtime.getRuntime().availableProcessors();
        }
        return Optional.ofNullable(Ints.tryParse(text.strip()))
                .filter(count -> count >= 1 && count <= MAX_THREADS)
                .orElseThrow(() -> THREADS.invalid(text, "use a number from 1 to " + MAX_THREADS));
    }

    private long memoryLimit() {
        String text = get(MEMORY_LIMIT);
        if (text.isEmpty()) {
            return Heap.SIZE / 4;
        }
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (size.matches()) {
            int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
            BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << (10 * power)));
            if (bytes.compareTo(BigDecimal.ONE) >= 0) {
                return bytes.min(BigDecimal.valueOf(Long.MAX_VALUE / 2)).longValue();
            }
        }
        throw MEMORY_LIMIT.invalid(text, "use a size such as 512MB or 2GB");
    }

    /** Returns false if there is no such option. */
    private boolean set(String name, String value) {
        int prefix = ATTACH_PREFIX.length();
        if (name.length() > prefix && name.regionMatches(true, 0, ATTACH_PREFIX, 0, prefix)) {
            if (!value.isBlank()) {
                attachments.keySet().removeIf(name.substring(prefix)::equalsIgnoreCase);
                attachments.put(name.substring(prefix), value);
            }
            return true;
        }
        Optional<Option> known = ALL.stream()
                .filter(option -> option.name().equalsIgnoreCase(name))
                .findFirst();
        if (known.isPresent() && !value.isBlank()) {
            values.put(known.get().name(), value);
        }
        return known.isPresent();
    }
}
