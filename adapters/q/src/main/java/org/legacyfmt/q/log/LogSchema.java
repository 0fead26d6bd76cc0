package org.legacyfmt.q.log;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.q.storage.LogFile;

/** The tables of some logs, as one statement sees them. Only the messages name them, so listing them walks the logs. */
final class LogSchema extends FormatSchema {
    private static final int MAX_WARNINGS = 20;

    private final LogListing listing;
    private final Declarations declarations;
    private final @Nullable FormatSchema meta;
    private final LogSnapshot snapshot;
    private final Supplier<Found> found = Suppliers.memoize(this::find);

    private record Found(List<FormatTable> tables, List<Unread> unread) {}

    LogSchema(LogListing listing, Declarations declarations, @Nullable FormatSchema meta, LogSnapshot snapshot) {
        this.listing = listing;
        this.declarations = declarations;
        this.meta = meta;
        this.snapshot = snapshot;
    }

    @Override
    public String description() {
        return snapshot.ofFolder() ? "q/kdb+, tickerplant logs" : "q/kdb+, tickerplant log";
    }

    @Override
    public List<FormatTable> formatTables() {
        return found.get().tables();
    }

    @Override
    public List<Unread> unread() {
        return found.get().unread();
    }

    @Override
    public void close() {
        if (meta != null) {
            meta.close();
        }
    }

    private Found find() {
        LogListing.Listed listed = listing.current(snapshot.context().cancellation());
        List<WalkedLog> logs = listed.logs().stream().map(this::walk).toList();
        List<Unread> unread = new ArrayList<>(listed.duplicates());
        logs.forEach(log -> unread.addAll(log.unread()));
        List<String> losses =
                unread.stream().limit(MAX_WARNINGS).map(Unread::message).toList();

        SortedMap<String, List<Variant>> variants = new VariantFinder(declarations, snapshot.context()).find(logs);
        List<FormatTable> tables = new ArrayList<>();
        if (meta != null) {
            unread.addAll(meta.unread());
            tables.addAll(meta.formatTables());
        }
        // The first variant keeps the name of the messages, and the others get a number.
        List<String> wanted = new ArrayList<>(Lists.transform(tables, FormatTable::name));
        variants.forEach(
                (name, ofName) -> wanted.addAll(Collections.nCopies(ofName.size(), name.isEmpty() ? "_" : name)));
        List<String> names = UniqueNames.forSql(wanted);
        variants.forEach((name, ofName) -> {
            String note = ofName.size() == 1
                    ? ""
                    : "the messages for " + name + " differ in their columns, so their rows are in the tables "
                            + String.join(", ", names.subList(tables.size(), tables.size() + ofName.size()));
            ofName.forEach(variant ->
                    tables.add(new LogTable(names.get(tables.size()), note, losses, variant, logs, snapshot)));
        });
        tables.sort(Comparator.comparing(FormatTable::name));
        return new Found(List.copyOf(tables), List.copyOf(unread));
    }

    private WalkedLog walk(LogFile log) {
        try {
            return new WalkedLog(log, log.index(snapshot.context()), null);
        } catch (FormatException e) {
            if (e.fault() == Fault.CHANGED) {
                throw e;
            }
            return new WalkedLog(log, null, e);
        }
    }
}
