package org.legacyfmt.sqlite1.storage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.core.FormatException;

/** What a CREATE INDEX statement says. Each character of its text stands for a stored byte. */
public record CreateIndex(String name, String table, List<String> columns, boolean unique) {
    private static final int MAX_COLUMNS = 1_000;

    public static CreateIndex parse(Path file, String sql) {
        Tokens tokens = new Tokens(file, sql);
        tokens.expect("CREATE");
        boolean unique = tokens.accept("UNIQUE");
        tokens.expect("INDEX");
        String name = tokens.name();
        tokens.expect("ON");
        String table = tokens.name();
        return new CreateIndex(name, table, columnNames(file, tokens), unique);
    }

    /** The index that a primary key implies, which has a file but no row in the catalogue. */
    static CreateIndex ofPrimaryKey(CreateTable table) {
        return new CreateIndex(table.name() + "__primary_key", table.name(), table.primaryKey(), true);
    }

    static List<String> columnNames(Path file, Tokens tokens) {
        List<String> names = new ArrayList<>();
        tokens.expect("(");
        do {
            if (names.size() == MAX_COLUMNS) {
                throw FormatException.overLimit(file, "an index has more than " + MAX_COLUMNS + " columns");
            }
            names.add(tokens.name());
        } while (tokens.accept(","));
        tokens.expect(")");
        return List.copyOf(names);
    }
}
