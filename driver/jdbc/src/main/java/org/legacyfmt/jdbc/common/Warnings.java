package org.legacyfmt.jdbc.common;

import com.google.common.base.Suppliers;
import java.sql.SQLWarning;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;

/** The warnings of a connection or statement. Each is kept once, however often it is raised. Thread-safe. */
public final class Warnings {
    private final Set<String> messages = new LinkedHashSet<>();
    private Supplier<List<String>> first;

    public Warnings() {
        this(List::of);
    }

    /** Starts with warnings that are costly to find, and so are looked for only if someone asks. */
    public Warnings(Supplier<List<String>> first) {
        this.first = Suppliers.memoize(first::get);
    }

    public synchronized void add(String message) {
        messages.add(message);
    }

    public synchronized void addAll(Collection<String> more) {
        messages.addAll(more);
    }

    public synchronized void clear() {
        first = List::of;
        messages.clear();
    }

    public synchronized @Nullable SQLWarning chain() {
        Set<String> all = new LinkedHashSet<>(first.get());
        all.addAll(messages);
        SQLWarning head = null;
        SQLWarning last = null;
        for (String message : all) {
            SQLWarning warning = new SQLWarning(message, SqlState.WARNING.code());
            if (last == null) {
                head = warning;
            } else {
                last.setNextWarning(warning);
            }
            last = warning;
        }
        return head;
    }
}
