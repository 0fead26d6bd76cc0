package org.legacyfmt.core.scan;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;

/**
 * A column of a stored table.
 *
 * @param nullable false only if the format makes a NULL impossible; a declaration that nothing enforces is not enough
 * @param nativeType the type in the format's own words
 * @param remarks comments, attributes and the like for people to read; empty if there are none
 * @param hidden whether it is a pseudo column, such as a row's number: a query can name it, but {@code *} leaves it
 *     out. Hidden columns come after all the others
 * @param defaultValue the declared default as SQL text, such as {@code 'none'}; no stored row depends on it
 */
public record Column(
        String name,
        DataType type,
        boolean nullable,
        String nativeType,
        String remarks,
        boolean hidden,
        @Nullable String defaultValue) {
    public Column(String name, DataType type, boolean nullable, String nativeType, String remarks, boolean hidden) {
        this(name, type, nullable, nativeType, remarks, hidden, null);
    }

    public Column(String name, DataType type, boolean nullable, String nativeType, String remarks) {
        this(name, type, nullable, nativeType, remarks, false);
    }
}
