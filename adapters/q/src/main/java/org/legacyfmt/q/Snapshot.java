package org.legacyfmt.q;

import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.q.layout.StatementPartitions;
import org.legacyfmt.q.layout.TableShare;
import org.legacyfmt.q.storage.Domains;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.StatementDomains;
import org.legacyfmt.q.storage.StoredTable;

/** What all tables of one statement read with. */
record Snapshot(
        ReadContext context,
        StatementDomains domains,
        StatementPartitions partitions,
        SchemaCache schemas,
        boolean listsAsJson) {
    /** The type that a stored one is read as under the option {@code arrays}. */
    QColumnType asRead(QColumnType type) {
        return listsAsJson ? type.withListsAsJson() : type;
    }

    /** q writes {@code date/int/table} with the date's folder as its root, and so puts new domains there. */
    Domains domainsOf(TableShare share, StoredTable table) {
        List<Path> partition = List.of(share.partitionFolder());
        return share.number() == null
                ? domains.of(table, List.of(), partition)
                : domains.of(table, partition, List.of());
    }
}
