package org.legacyfmt.jdbc.common;

import java.sql.SQLWarning;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;

/** The warnings of a connection or statement. Each is kept once, however often it is raised. Thread-safe. */
public final class Warnings {
    private final Set<String> messages = new LinkedHashSet<>();

    public synchronized void add(String message) {
        messages.add(message);
    }

    public synchronized void addAll(Collection<String> more) {
        messages.addAll(more);
    }

    public synchronized void clear() {
        messages.clear();
    }

    public synchronized @Nullable SQLWarning chain() {
        SQLWarning first = null;
        SQLWarning last = null;
        for (String message : messages) {
            SQLWarning warning = new SQLWarning(message, SqlState.WARNING.code());
            if (last == null) {
                first = warning;
            } else {
                last.setNextWarning(warning);
            }
            last = warning;
        }
        return first;
    }
}
