package org.legacyfmt.cli.export;

import org.legacyfmt.cli.terminal.DisplayText;

/** Quotes users' text for standard SQL, so that it stays text. */
final class SqlQuoting {
    private SqlQuoting() {}

    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** A name to give in a script: not empty, and with nothing that a terminal would obey. */
    static String printable(String name) {
        return name.isEmpty() ? "_" : DisplayText.escape(name);
    }
}
