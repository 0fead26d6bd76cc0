package org.legacyfmt.sql;

import java.util.List;
import org.legacyfmt.core.type.DataType;

/** What is known of a query before it runs. */
public record Description(List<ResultColumn> columns, List<DataType> parameterTypes) {}
