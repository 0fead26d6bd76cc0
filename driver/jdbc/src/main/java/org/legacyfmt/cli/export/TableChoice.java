package org.legacyfmt.cli.export;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.session.Inventory;

/** Chooses tables by names or patterns, in any letter case, with or without their schema and catalog. */
public final class TableChoice {
    private final List<String> included;
    private final List<String> excluded;

    /** With none included, all are. */
    public TableChoice(List<String> included, List<String> excluded) {
        this.included = List.copyOf(included);
        this.excluded = List.copyOf(excluded);
    }

    boolean accepts(Inventory.Entry entry) {
        return accepts(names(entry));
    }

    boolean accepts(EmbeddedFile file) {
        return accepts(List.of(file.fileName()));
    }

    /** Refuses a name that fits nothing, as it is probably mistyped. */
    void checkAllFit(List<Inventory.Entry> tables, List<EmbeddedFile> files) {
        List<String> names = Stream.concat(
                        tables.stream().flatMap(entry -> names(entry).stream()),
                        files.stream().map(EmbeddedFile::fileName))
                .toList();
        for (String pattern : Iterables.concat(included, excluded)) {
            if (!fits(pattern, names)) {
                throw new CommandException("No table fits \"" + pattern + "\"" + Spelling.suggestion(pattern, names));
            }
        }
    }

    private boolean accepts(List<String> names) {
        return (included.isEmpty() || included.stream().anyMatch(pattern -> fits(pattern, names)))
                && excluded.stream().noneMatch(pattern -> fits(pattern, names));
    }

    private static List<String> names(Inventory.Entry entry) {
        String catalog = entry.catalog().name();
        String table = entry.table().name();
        String qualified = entry.table().schemaName() + "." + table;
        return List.of(table, qualified, catalog + "." + table, catalog + "." + qualified);
    }

    private static boolean fits(String pattern, List<String> names) {
        String regex = pattern.codePoints()
                .mapToObj(code -> code == '*' ? ".*" : code == '?' ? "." : "\\x{" + Integer.toHexString(code) + "}")
                .collect(joining());
        return names.stream()
                .anyMatch(Pattern.compile(regex, Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .asMatchPredicate());
    }
}
