package org.legacyfmt.q.storage;

import java.util.List;

/**
 * The columns that something says a table has.
 *
 * @param types {@link QColumnType#UNTYPED} where any type will do
 */
public record DeclaredTable(List<String> names, List<QColumnType> types) {}
