package org.legacyfmt.q;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Faults;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.ParallelFor;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.q.layout.TableShare;
import org.legacyfmt.q.storage.Domains;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.StoredColumn;
import org.legacyfmt.q.storage.StoredTable;
import org.legacyfmt.q.storage.VectorAttribute;

/**
 * The {@link ShareSchema}s of a database. Finding a table's columns takes the header of every column in every
 * partition, so they are read once for the connection. After that a statement reads the newest shares again, and checks
 * the times of the others whenever all partitions have been checked. Thread-safe.
 */
final class SchemaCache {
    private static final int NEWEST = 8;

    private static final int MIN_PARALLEL = 64;

    /** List columns get their full sample in this many of the newest shares with rows, and a short one in the rest. */
    private static final int FULLY_SAMPLED = 2;

    private final ParallelFor parallelFor;
    private final Map<Path, Entry> entries = new ConcurrentHashMap<>();
    private final Interner<ShareSchema> interner = Interners.newWeakInterner();

    /**
     * What the shares of one table hold.
     *
     * @param schemas the distinct ones, newest first
     * @param typicalRows the size of the newest share that has rows
     */
    record Survey(List<ShareSchema> schemas, Set<Path> fullySampled, long typicalRows) {}

    /**
     * @param schema null if not even the names can be read
     * @param stamps of the share and its {@code .d}; empty if they cannot vouch for it
     * @param checked the number of the full check at which the stamps last held
     */
    private record Entry(
            @Nullable ShareSchema schema,
            long rows,
            @Nullable FormatException fault,
            boolean fullySampled,
            List<FileStamp> stamps,
            long checked) {
        Entry checkedAt(long check) {
            return new Entry(schema, rows, fault, fullySampled, stamps, check);
        }
    }

    SchemaCache(ParallelFor parallelFor) {
        this.parallelFor = parallelFor;
    }

    /** A damaged share is passed over, so that it harms only the queries that read it. Fails if all are damaged. */
    Survey survey(List<TableShare> oldestFirst, Snapshot snapshot) {
        Set<ShareSchema> schemas = Sets.newIdentityHashSet();
        List<ShareSchema> newestFirst = new ArrayList<>();
        Set<Path> fullySampled = new HashSet<>();
        FormatException firstFault = null;
        boolean anySound = false;
        boolean newestChanged = false;
        long typicalRows = 0;
        int age = 0;
        readUnknown(oldestFirst.subList(0, Math.max(0, oldestFirst.size() - NEWEST)), snapshot);
        for (TableShare share : Lists.reverse(oldestFirst)) {
            boolean fully = fullySampled.size() < FULLY_SAMPLED;
            Entry earlier = entries.get(share.path());
            Entry entry;
            if (age++ < NEWEST) {
                entry = read(share, fully, earlier, snapshot, snapshot.context());
                newestChanged |= earlier != null && !Objects.equals(earlier.schema(), entry.schema());
            } else {
                entry = refresh(share, fully, earlier, newestChanged, snapshot);
            }
            if (entry.schema() != null && schemas.add(entry.schema())) {
                newestFirst.add(entry.schema());
            }
            if (entry.rows() > 0 && fully) {
                fullySampled.add(share.path());
            }
            typicalRows = typicalRows == 0 ? entry.rows() : typicalRows;
            firstFault = firstFault == null ? entry.fault() : firstFault;
            anySound |= entry.fault() == null;
        }
        if (!anySound && firstFault != null) {
            throw firstFault;
        }
        return new Survey(newestFirst, fullySampled, typicalRows);
    }

    /** Makes the next survey read a share again. */
    void forget(TableShare share) {
        entries.remove(share.path());
    }

    /** Thousands of small reads wait mostly for the disk or the network, so they are made side by side. */
    private void readUnknown(List<TableShare> shares, Snapshot snapshot) {
        List<TableShare> unknown = shares.stream()
                .filter(share -> !entries.containsKey(share.path()))
                .toList();
        if (unknown.size() >= MIN_PARALLEL) {
            ReadContext context = snapshot.context().withoutCache();
            parallelFor.run(
                    unknown.size(),
                    context.cancellation(),
                    at -> read(unknown.get(at), false, null, snapshot, context));
        }
    }

    private Entry refresh(
            TableShare share, boolean fully, @Nullable Entry earlier, boolean suspect, Snapshot snapshot) {
        long check = snapshot.partitions().fullChecks();
        if (earlier != null
                && !earlier.stamps().isEmpty()
                && (earlier.fullySampled() == fully || earlier.rows() == 0)) {
            if (earlier.checked() == check && !suspect) {
                return earlier;
            }
            snapshot.context().cancellation().check();
            if (earlier.stamps().stream().allMatch(FileStamp::isCurrent)) {
                entries.put(share.path(), earlier.checkedAt(check));
                return earlier;
            }
        }
        return read(share, fully, earlier, snapshot, snapshot.context().withoutCache());
    }

    private Entry read(
            TableShare share, boolean fully, @Nullable Entry earlier, Snapshot snapshot, ReadContext context) {
        context.cancellation().check();
        List<FormatException> found = new ArrayList<>();
        Faults faults = new Faults(found::add);
        ShareSchema schema = null;
        List<FileStamp> stamps = List.of();
        long rows = 0;
        try {
            StoredTable table = share.open(context);
            Domains domains = snapshot.domainsOf(share, table);
            Map<String, StoredColumn> headers = table.verifyHeaders(faults);
            rows = headers.values().stream().mapToLong(StoredColumn::rows).max().orElse(0);
            Map<String, ShareSchema.Field> fields = new LinkedHashMap<>();
            table.columnNames()
                    .forEach(name -> fields.put(name, new ShareSchema.Field(name, null, VectorAttribute.NONE, null)));
            headers.forEach((name, column) -> faults.check(() -> {
                QColumnType type = fully ? column.type(domains, context) : column.likelyType(domains, context);
                fields.put(
                        name,
                        new ShareSchema.Field(
                                name, type, column.attribute(), column.domain().orElse(null)));
            }));
            schema = interner.intern(new ShareSchema(List.copyOf(fields.values()), table.keyCount(), rows > 0));
            stamps = table.stamps();
        } catch (FormatException e) {
            found.add(e);
        }
        FormatException fault = Iterables.getFirst(found, null);
        if (fault != null && fault.fault() == Fault.CHANGED && earlier != null) {
            return earlier;
        }
        boolean lasting =
                found.stream().noneMatch(each -> each.fault() == Fault.CHANGED || each.fault() == Fault.UNREADABLE)
                        && stamps.stream().allMatch(stamp -> stamp.isSettled(context.began()));
        Entry entry = new Entry(
                schema,
                rows,
                fault,
                fully,
                lasting ? stamps : List.of(),
                snapshot.partitions().fullChecks());
        entries.put(share.path(), entry);
        return entry;
    }
}
