package org.legacyfmt.sql.aggregate;

import org.legacyfmt.core.type.DataType;

/** The type of an aggregate or a window function, and whether it can be NULL. */
public record ResultType(DataType type, boolean nullable) {}
