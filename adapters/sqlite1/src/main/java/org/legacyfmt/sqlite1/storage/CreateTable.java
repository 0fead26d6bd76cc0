package org.legacyfmt.sqlite1.storage;

import com.google.common.base.Ascii;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;

/**
 * What a CREATE TABLE statement says, as far as reading needs it. Each character of its text stands for a stored byte.
 *
 * @param primaryKey column names as the key spells them; empty if there is none
 */
public record CreateTable(String name, List<ColumnDeclaration> columns, List<String> primaryKey) {
    private static final int MAX_COLUMNS = 10_000;

    private static final List<String> TABLE_CONSTRAINTS = List.of("CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK");

    /** A column, with its type as it was written, and its default as a literal of standard SQL. */
    public record ColumnDeclaration(
            String name, String type, @Nullable String defaultValue) {}

    /** Reserves no word beyond those that start a constraint, since each release had its own keywords. */
    public static CreateTable parse(Path file, String sql) {
        Tokens tokens = new Tokens(file, sql);
        tokens.expect("CREATE");
        tokens.expect("TABLE");
        String name = tokens.name();
        tokens.expect("(");
        List<ColumnDeclaration> columns = new ArrayList<>();
        List<String> primaryKey = List.of();
        do {
            if (columns.size() == MAX_COLUMNS) {
                throw FormatException.overLimit(file, "a table has more than " + MAX_COLUMNS + " columns");
            }
            String column = tokens.name();
            String type = textUpToConstraint(tokens);
            String defaultValue = null;
            while (!endsColumn(tokens)) {
                if (acceptPrimaryKey(tokens)) {
                    primaryKey = List.of(column);
                } else if (tokens.accept("DEFAULT")) {
                    defaultValue = defaultValue(tokens);
                } else {
                    tokens.skip();
                }
            }
            columns.add(new ColumnDeclaration(column, type, defaultValue));
        } while (tokens.accept(",") && !startsTableConstraint(tokens));
        while (!tokens.accept(")")) {
            if (acceptPrimaryKey(tokens)) {
                primaryKey = CreateIndex.columnNames(file, tokens);
            } else {
                tokens.skip();
            }
        }
        if (!tokens.atEnd() && !tokens.is(";")) {
            throw tokens.expected("its end");
        }
        return new CreateTable(name, List.copyOf(columns), primaryKey);
    }

    /** The position of the first column that has this name in any ASCII case, or -1. */
    public int positionOf(String column) {
        for (int position = 0; position < columns.size(); position++) {
            if (Ascii.equalsIgnoreCase(columns.get(position).name(), column)) {
                return position;
            }
        }
        return -1;
    }

    /** The engine takes a bare word, and text in either kind of quotes, for a string. */
    private static @Nullable String defaultValue(Tokens tokens) {
        if (tokens.accept("NULL")) {
            return null;
        }
        return tokens.isName() ? "'" + tokens.name().replace("'", "''") + "'" : textUpToConstraint(tokens);
    }

    private static String textUpToConstraint(Tokens tokens) {
        int start = tokens.position();
        while (!endsColumn(tokens) && !startsTableConstraint(tokens) && !tokens.is("DEFAULT") && !tokens.is("NOT")) {
            tokens.skip();
        }
        return tokens.textSince(start);
    }

    private static boolean acceptPrimaryKey(Tokens tokens) {
        if (!tokens.accept("PRIMARY")) {
            return false;
        }
        tokens.expect("KEY");
        return true;
    }

    private static boolean endsColumn(Tokens tokens) {
        return tokens.is(",") || tokens.is(")");
    }

    private static boolean startsTableConstraint(Tokens tokens) {
        return TABLE_CONSTRAINTS.stream().anyMatch(tokens::is);
    }
}
