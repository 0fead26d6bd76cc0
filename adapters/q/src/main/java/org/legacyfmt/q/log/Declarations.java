package org.legacyfmt.q.log;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.q.storage.DeclaredTable;
import org.legacyfmt.q.storage.GzipCopies;
import org.legacyfmt.q.storage.LogFile;
import org.legacyfmt.q.storage.MessageSignature;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.StpMeta;
import org.legacyfmt.q.storage.Watched;

/** The files around some logs that declare their tables: TorQ's {@code stpmeta}, and schema scripts. Thread-safe. */
final class Declarations {
    private static final String SCRIPT_FOLDER = "tick";
    private static final String NUMBERED = "columns are numbered, since ";

    private final Path folder;
    private final GzipCopies copies;
    private final @Nullable Path chosenScript;
    private final Map<Path, Watched<Map<String, DeclaredTable>>> scripts = new ConcurrentHashMap<>();
    private final Map<Path, Watched<Map<String, Map<String, DeclaredTable>>>> metas = new ConcurrentHashMap<>();

    Declarations(Path folder, GzipCopies copies, OpenContext context) {
        String option = context.get(LogDatabase.SCHEMA);
        this.folder = folder;
        this.copies = copies;
        this.chosenScript = option.isEmpty() ? null : chosenScript(option, folder);
    }

    Lookup lookup(ReadContext context) {
        return new Lookup(context);
    }

    /** Looks at each file once, for one statement. */
    final class Lookup {
        private final Supplier<Map<String, Map<String, DeclaredTable>>> meta;
        private final Map<String, Optional<Path>> scriptOfPrefix = new HashMap<>();
        private final Map<Path, Map<String, DeclaredTable>> tablesOfScript = new HashMap<>();

        private Lookup(ReadContext context) {
            this.meta = Suppliers.memoize(() -> readMeta(context));
        }

        Optional<ColumnNames> inMeta(LogFile log, MessageSignature signature) {
            return Optional.ofNullable(meta.get().get(log.name().text()))
                    .map(tables -> tables.get(signature.table()))
                    .filter(table -> Drift.fits(table.types(), signature.types()))
                    .map(table -> new ColumnNames(table.names(), "names from " + StpMeta.FILE));
        }

        ColumnNames inScript(LogFile log, MessageSignature signature) {
            Optional<Path> found = scriptOfPrefix.computeIfAbsent(log.name().prefix(), Declarations.this::findScript);
            if (found.isEmpty()) {
                return numbered("no schema script was found; the option schema names one");
            }
            Path script = found.get();
            DeclaredTable table;
            try {
                table = tablesOfScript
                        .computeIfAbsent(script, path -> read(scripts, path, stamp -> SchemaScript.read(path)))
                        .get(signature.table());
            } catch (FormatException e) {
                return numbered("the schema script is not read: " + e.getMessage());
            }
            if (table == null) {
                return numbered(script + " has no definition of " + signature.table());
            }
            return Drift.fits(table.types(), signature.types())
                    ? new ColumnNames(table.names(), "names from " + script)
                    : numbered("the messages do not fit the definition in " + script + ", which has "
                            + table.types().stream().map(QColumnType::qName).toList());
        }
    }

    /** A relative path starts at the working folder, like the URL's, or else at the folder of the logs. */
    private static Path chosenScript(String option, Path folder) {
        Path script;
        try {
            script = Stream.of(Path.of(option).toAbsolutePath(), folder.resolve(option))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .orElseThrow(() -> LogDatabase.SCHEMA.invalid(option, "there is no such file; name a q script"));
        } catch (InvalidPathException e) {
            throw LogDatabase.SCHEMA.invalid(option, "it is not a path; name a q script");
        }
        if (SchemaScript.read(script).isEmpty()) {
            throw LogDatabase.SCHEMA.invalid(
                    option, "it defines no table; name a q script with lines like trade:([]time:`timespan$();...)");
        }
        return script;
    }

    /** kdb+tick names a log after the script that it was started with: {@code tick/sym.q} gives {@code sym2024.06.01}. */
    private Optional<Path> findScript(String prefix) {
        if (chosenScript != null) {
            return Optional.of(chosenScript);
        }
        List<String> names = Stream.of(prefix, CharMatcher.anyOf("._- ").trimTrailingFrom(prefix))
                .filter(name -> !name.isEmpty())
                .map(name -> name.endsWith(".q") ? name : name + ".q")
                .toList();
        return Stream.of(folder, folder.resolve(SCRIPT_FOLDER), folder.resolveSibling(SCRIPT_FOLDER))
                .flatMap(place -> names.stream().map(place::resolve))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** A damaged {@code stpmeta} costs only the names, and says so when it is queried as a table. */
    private Map<String, Map<String, DeclaredTable>> readMeta(ReadContext context) {
        try {
            return Stream.of(StpMeta.FILE, StpMeta.FILE + ".gz")
                    .map(folder::resolve)
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(path -> read(metas, path, stamp -> StpMeta.read(stamp, copies, context)))
                    .orElse(Map.of());
        } catch (FormatException e) {
            if (e.fault() == Fault.CHANGED) {
                throw e;
            }
            return Map.of();
        }
    }

    private static <T> T read(Map<Path, Watched<T>> known, Path path, Function<FileStamp, T> reader) {
        Watched<T> current = Watched.refresh(known.get(path), path, reader);
        known.put(path, current);
        return current.value();
    }

    private static ColumnNames numbered(String reason) {
        return new ColumnNames(List.of(), NUMBERED + reason);
    }
}
