package org.legacyfmt.core.calcite;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.Column;

/**
 * A view that a format adds to {@code information_schema}, and that its {@link Container}s fill.
 *
 * @param columns all but the first, {@code catalog_name}, since only the driver knows what a catalog is called
 */
public record MetadataView(String name, String remarks, List<Column> columns) {
    /**
     * One row of a view.
     *
     * @param database what the row describes; null if that is not a database
     * @param values boxed as for {@link org.legacyfmt.core.vector.VectorBuilder}
     */
    public record Row(@Nullable Database database, List<@Nullable Object> values) {}
}
