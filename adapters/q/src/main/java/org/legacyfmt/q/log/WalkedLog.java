package org.legacyfmt.q.log;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.q.storage.LogFile;
import org.legacyfmt.q.storage.LogIndex;
import org.legacyfmt.q.storage.MessageSignature;

/** A log as one statement sees it: its index, or why it has none. */
final class WalkedLog {
    private final LogFile file;
    private final @Nullable LogIndex index;
    private final @Nullable FormatException failure;

    WalkedLog(LogFile file, @Nullable LogIndex index, @Nullable FormatException failure) {
        this.file = file;
        this.index = index;
        this.failure = failure;
    }

    LogFile file() {
        return file;
    }

    boolean isReadable() {
        return failure == null;
    }

    /** Throws if the log cannot be read, so that no query that needs it goes without its rows. */
    LogIndex index() {
        if (failure != null) {
            throw new FormatException(failure.fault(), String.valueOf(failure.getMessage()), failure);
        }
        return requireNonNull(index);
    }

    Set<MessageSignature> signatures() {
        return index == null ? Set.of() : index.signatures().keySet();
    }

    long rows(MessageSignature signature) {
        return requireNonNull(index().signatures().get(signature)).rows();
    }

    List<Unread> unread() {
        if (failure == null) {
            return index().unread();
        }
        return List.of(new Unread(
                file.path(),
                file.path().toFile().length(),
                String.valueOf(failure.getMessage()),
                "a query fails unless a filter on date or log_file leaves this log out"));
    }
}
