package org.legacyfmt.session;

import org.jspecify.annotations.Nullable;

/**
 * Where short names are looked up first.
 *
 * @param schema null for the catalog's first schema
 */
public record Position(Catalog catalog, @Nullable String schema) {}
