package org.legacyfmt.q.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.legacyfmt.core.io.FileStamp;

/**
 * TorQ's {@code stpmeta}: a flat table beside the logs of its segmented tickerplant. Each row has a log's path on the
 * host that wrote it in {@code logname}, and a dictionary from names to empty tables in {@code schema}.
 */
public final class StpMeta {
    public static final String FILE = "stpmeta";

    private StpMeta() {}

    /** The tables of each log, by the name of its file. A value of any other form declares none. */
    public static Map<String, Map<String, DeclaredTable>> read(
            FileStamp stamp, GzipCopies copies, ReadContext context) {
        Map<String, Map<String, DeclaredTable>> logs = new HashMap<>();
        if (readValue(stamp, copies, context) instanceof Value.Table meta
                && column(meta, "logname") instanceof Value.Names paths
                && column(meta, "schema") instanceof Value.Items schemas) {
            for (int row = 0; row < meta.size(); row++) {
                String path = paths.names().get(row);
                String file = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
                logs.put(file, tables(schemas.at(row)));
            }
        }
        return logs;
    }

    private static Value readValue(FileStamp stamp, GzipCopies copies, ReadContext context) {
        try (GzipCopies.Content content = copies.open(stamp, context)) {
            ColumnTarget target =
                    ColumnTarget.withoutDomains(QColumnType.MIXED, stamp.path().toString(), context);
            return SerializedValues.isSerialized(content.file())
                    ? new SerializedValues(content.file(), SerializedValues.MAGIC_LENGTH)
                            .read(target, Allowance.forItems(stamp.path()), 0)
                    : new Value.Nothing();
        }
    }

    private static Value column(Value.Table table, String name) {
        int position = table.names().names().indexOf(name);
        if (position < 0) {
            return new Value.Nothing();
        }
        // Dictionaries that all have the same keys are stored as a table.
        Value column = table.columns().get(position);
        return column instanceof Value.Table rows
                ? new Value.Items(
                        IntStream.range(0, rows.size()).mapToObj(rows::at).toList())
                : column;
    }

    private static Map<String, DeclaredTable> tables(Value schema) {
        Map<String, DeclaredTable> tables = new HashMap<>();
        if (schema instanceof Value.Dictionary dictionary && dictionary.keys() instanceof Value.Names names) {
            for (int index = 0; index < names.size(); index++) {
                if (dictionary.values().at(index) instanceof Value.Table table) {
                    List<QColumnType> types =
                            table.columns().stream().map(StpMeta::type).toList();
                    tables.put(
                            names.names().get(index),
                            new DeclaredTable(table.names().names(), types));
                }
            }
        }
        return tables;
    }

    private static QColumnType type(Value column) {
        if (column instanceof Value.Simple vector) {
            return QColumnType.atomsOf(vector.type());
        }
        return column instanceof Value.Names ? QColumnType.atomsOf(QType.SYMBOL) : QColumnType.UNTYPED;
    }
}
