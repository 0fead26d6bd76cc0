package org.legacyfmt.sql.syntax;

enum TokenType {
    WORD,
    QUOTED_NAME,
    STRING,
    BINARY,
    NUMBER,
    SYMBOL,
    GROUP,
    /** Stands past the end of a list of tokens. */
    NOTHING
}
