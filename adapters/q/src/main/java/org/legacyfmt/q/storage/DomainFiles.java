package org.legacyfmt.q.storage;

import com.google.common.collect.Sets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FilePaths;

/** The fingerprints of a database's domains. The symbols themselves are in the process's cache. Thread-safe. */
public final class DomainFiles {
    private final Map<Path, DomainFingerprint> latest = new ConcurrentHashMap<>();

    /** The names of the domains that statements have used. */
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    /**
     * Notes the state of the likely domains for a statement that is about to begin, so that it can tell later whether
     * they were only appended to.
     *
     * @param likelyNames to which those are added that earlier statements have used
     */
    public Baseline baseline(List<Path> folders, Set<String> likelyNames) {
        Map<Path, DomainFingerprint> fingerprints = new HashMap<>();
        for (Path folder : folders) {
            for (String name : Sets.union(likelyNames, names)) {
                find(folder, name)
                        .ifPresent(found -> fingerprints.put(found.stamp().path(), found));
            }
        }
        return new Baseline(fingerprints);
    }

    /** The domains as they were just before a statement began. */
    public final class Baseline {
        private final Map<Path, DomainFingerprint> fingerprints;

        private Baseline(Map<Path, DomainFingerprint> fingerprints) {
            this.fingerprints = fingerprints;
        }

        /** The state of a domain now. Fails if it has been written anew since the statement began. */
        DomainFingerprint checkedState(Path file, ReadContext context) {
            names.add(FilePaths.name(file));
            DomainFingerprint now = current(file);
            DomainFingerprint before = fingerprints.get(file);
            if (before == null && context.isNewer(now.stamp())) {
                throw FormatException.changed(file);
            }
            if (before != null && !(before.equals(now) && now.settled())) {
                before.checkOnlyAppended();
            }
            return now;
        }
    }

    private Optional<DomainFingerprint> find(Path folder, String name) {
        try {
            return Optional.of(folder.resolve(name))
                    .filter(Files::isRegularFile)
                    .map(this::current);
        } catch (FormatException | InvalidPathException raisedAgainIfItIsNeeded) {
            return Optional.empty();
        }
    }

    private DomainFingerprint current(Path file) {
        DomainFingerprint known = latest.get(file);
        if (known != null && known.isCurrent()) {
            return known;
        }
        DomainFingerprint now = DomainFingerprint.of(file);
        latest.put(file, now);
        return now;
    }
}
