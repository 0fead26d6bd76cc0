package org.legacyfmt.spark;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCOptions;
import org.apache.spark.sql.jdbc.JdbcDialect;
import org.apache.spark.sql.jdbc.JdbcSQLQueryBuilder;
import org.apache.spark.sql.types.DataTypes;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.TypedColumns;

/** Makes a pushed sort go by the values that Spark sees. That takes the columns' types, which only a query can tell. */
final class TopNQueryBuilder extends JdbcSQLQueryBuilder {
    private static final int MICROSECOND_SCALE = 6;

    private final JdbcDialect dialect;
    private final JDBCOptions options;

    TopNQueryBuilder(JdbcDialect dialect, JDBCOptions options) {
        super(dialect, options);
        this.dialect = dialect;
        this.options = options;
    }

    /** Each order is as {@link PushDown} wrote it: a quoted column, and then its direction. */
    @Override
    public JdbcSQLQueryBuilder withSortOrders(String[] orders) {
        if (orders.length == 0) {
            return this;
        }
        List<String> columns = Arrays.stream(orders)
                .map(order -> order.substring(0, order.lastIndexOf('"') + 1))
                .toList();
        String probe =
                options.prepareQuery() + "SELECT " + String.join(", ", columns) + " FROM " + options.tableOrQuery();
        try (Connection connection = dialect.createConnectionFactory(options).apply(-1);
                PreparedStatement statement = connection.prepareStatement(probe)) {
            TypedColumns types = statement.getMetaData().unwrap(TypedColumns.class);
            String[] keys = new String[orders.length];
            Arrays.setAll(
                    keys,
                    i -> sortKey(columns.get(i), types.dataType(i))
                            + orders[i].substring(columns.get(i).length()));
            return super.withSortOrders(keys);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    private static String sortKey(String value, DataType type) {
        if (SparkTypes.of(type).equals(DataTypes.StringType)) {
            return "as_text(" + value + ")";
        }
        if (type.kind() == Kind.ARRAY) {
            // Spark puts a NULL element first, and the driver last.
            String key = type.element().kind() == Kind.TIME ? "as_text(e)" : sortKey("e", type.element());
            return "list_transform(" + value + ", e -> ROW(e IS NOT NULL, " + key + "))";
        }
        boolean hasNanos = type.kind() != Kind.DECIMAL && type.scale() > MICROSECOND_SCALE;
        return hasNanos ? "date_trunc('microseconds', " + value + ")" : value;
    }
}
