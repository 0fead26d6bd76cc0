package org.legacyfmt.sql.bind;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * A query whose names are resolved.
 *
 * @param relation it may have more columns than are {@code outputs}; those come last
 */
public record BoundQuery(RelNode relation, List<Output> outputs, List<TableUse> tables, boolean isExplain) {
    /** A result column, but for its type. */
    public record Output(String label, boolean nullable, List<String> origin) {}
}
