package org.legacyfmt.sql;

import java.util.List;
import org.legacyfmt.core.type.DataType;

/**
 * A column of a query's result.
 *
 * @param origin the catalog, schema, table and column that it shows unchanged; empty if it is computed
 */
public record ResultColumn(String label, DataType type, boolean nullable, List<String> origin) {}
