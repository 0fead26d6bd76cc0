package org.legacyfmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A query whose rows come in one order, with the spelling of each peer that needs its own.
 *
 * <pre>
 * -- median by country
 * SELECT country, median(score) FROM events GROUP BY 1 ORDER BY 1
 * --   hyperd: median(score) => percentile_cont(0.5) WITHIN GROUP (ORDER BY score)
 * --   DuckDB: cannot
 * </pre>
 */
record NamedQuery(String name, String sql, List<String> respellings) {
    private static final String RESPELLING = "--   ";

    NamedQuery(String name, String sql) {
        this(name, sql, List.of());
    }

    static List<NamedQuery> load(String resource) throws IOException {
        return parse(Resources.toString(Resources.getResource(NamedQuery.class, resource), UTF_8));
    }

    /** Reads queries that each follow a line such as {@code -- few groups}. What comes before the first is a comment. */
    static List<NamedQuery> parse(String script) {
        return Splitter.onPattern("(?m)^-- (?! )")
                .splitToStream(script)
                .skip(1)
                .map(text -> ofLines(text.strip().lines().toList()))
                .toList();
    }

    private static NamedQuery ofLines(List<String> lines) {
        Map<Boolean, List<String>> parts =
                lines.stream().skip(1).collect(Collectors.partitioningBy(line -> line.startsWith(RESPELLING)));
        return new NamedQuery(
                lines.get(0), String.join("\n", requireNonNull(parts.get(false))), requireNonNull(parts.get(true)));
    }

    /** The text for an engine, or empty if it has no way to ask this. */
    Optional<String> sqlFor(String engine) {
        String prefix = RESPELLING + engine + ": ";
        String text = sql;
        for (String line : respellings) {
            if (line.equals(prefix + "cannot")) {
                return Optional.empty();
            }
            if (line.startsWith(prefix)) {
                List<String> sides = Splitter.on(" => ").splitToList(line.substring(prefix.length()));
                Preconditions.checkArgument(text.contains(sides.get(0)), "%s has no %s", name, sides.get(0));
                text = text.replace(sides.get(0), sides.get(1));
            }
        }
        return Optional.of(text);
    }
}
