package org.legacyfmt.sql;

import org.legacyfmt.core.type.DataType;
import java.util.List;
/** What is known of a query before it runs. */
public record Description(List<ResultColumn> columns, List<DataType> parameterTypes) {}
