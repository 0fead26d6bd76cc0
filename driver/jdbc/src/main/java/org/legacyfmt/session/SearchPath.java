package org.legacyfmt.session;

import org.jspecify.annotations.Nullable;

/**
 * The current catalog and schema, in which unqualified names are looked up first.
 *
 * @param schema null for the catalog's first schema
 */
public record SearchPath(Catalog catalog, @Nullable String schema) {}
