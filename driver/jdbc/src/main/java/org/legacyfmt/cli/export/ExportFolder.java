package org.legacyfmt.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.export.Manifest.OutputFile;
import org.legacyfmt.cli.export.Manifest.SourceVersion;
import org.legacyfmt.cli.export.Manifest.Table;
import org.legacyfmt.cli.output.FileNames;
import org.legacyfmt.cli.output.PendingFile;
import org.legacyfmt.cli.output.WriteRules;
import org.legacyfmt.cli.terminal.CommandException;

/** The folder of an export, with the files in it that are ours: those of its manifest and of its journal. */
final class ExportFolder implements AutoCloseable {
    private final Path root;
    private final WriteRules rules;
    private final Journal journal;
    private final Map<String, Table> tables = new TreeMap<>();
    private final NavigableMap<String, OutputFile> files = new TreeMap<>();
    private final Set<PendingFile> pending = new HashSet<>();
    private Manifest earlier = Manifest.EMPTY;

    private ExportFolder(Path root, WriteRules rules, Journal journal) {
        this.root = root;
        this.rules = rules;
        this.journal = journal;
    }

    /** Makes the folder if need be, and locks it. */
    static ExportFolder open(Path root, WriteRules rules) throws IOException {
        rules.checkPlace(root.resolve(Manifest.FILE_NAME));
        if (!Files.isDirectory(root)) {
            Files.createDirectories(root);
        }
        ExportFolder folder = new ExportFolder(root, rules, Journal.open(root));
        try {
            folder.load();
            return folder;
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    Path resolve(String path) {
        try {
            return root.resolve(path);
        } catch (InvalidPathException e) {
            throw new CommandException(
                    "Cannot name the file " + path + " in this locale; use a UTF-8 one, such as LC_ALL=C.UTF-8", e);
        }
    }

    WriteRules rules() {
        return rules;
    }

    /** The manifest that the folder had when it was opened. */
    Manifest earlier() {
        return earlier;
    }

    /** The tables that have files here, with those files. */
    List<Table> tables() {
        return tables.values().stream()
                .map(table -> table.withFiles(filesOf(table)))
                .filter(table -> !table.files().isEmpty())
                .toList();
    }

    Optional<Table> table(String key) {
        return Optional.ofNullable(tables.get(key))
                .filter(table -> !filesOf(table).isEmpty());
    }

    List<OutputFile> filesOf(Table table) {
        return table.partitionColumn().isEmpty()
                ? file(table.path()).stream().toList()
                : files.subMap(table.path() + "/", table.path() + (char) ('/' + 1)).values().stream()
                        .filter(file -> file.path().endsWith(table.format().extension()))
                        .toList();
    }

    List<OutputFile> embeddedFiles() {
        return files.values().stream().filter(file -> !file.member().isEmpty()).toList();
    }

    Optional<OutputFile> file(String path) {
        return Optional.ofNullable(files.get(path));
    }

    /** Whether a file is as we left it. Reading every file would cost each run the whole export, so sizes must do. */
    boolean seemsIntact(OutputFile file) {
        return rules.overwrites()
                ? isIntact(file)
                : resolve(file.path()).toFile().length() == file.bytes();
    }

    /** Refuses a path that holds a file of someone else's. */
    void checkFree(String path) {
        if (files.containsKey(path)) {
            rules.checkPlace(resolve(path));
        } else {
            rules.check(resolve(path));
        }
    }

    /** Refuses to replace a file of ours that someone has changed since. */
    void checkUnedited(String path) {
        if (!rules.overwrites() && file(path).filter(file -> !isIntact(file)).isPresent()) {
            throw new CommandException(
                    resolve(path) + " was changed after export wrote it; delete it, or give --overwrite");
        }
    }

    /** Whether export wrote the file at a path within the folder. */
    boolean isOurs(Path relative) {
        String path = Joiner.on('/').join(relative);
        return files.containsKey(path) || path.equals(Manifest.FILE_NAME);
    }

    PendingFile begin(String path) throws IOException {
        PendingFile file = new PendingFile(WriteRules.real(resolve(path)), journal.folder());
        pending.add(file);
        return file;
    }

    /** Logs a complete file and gives it its name. The description gets its size and checksum here. */
    void commit(PendingFile written, OutputFile described, @Nullable Table table) throws IOException {
        Path bytes = written.sync();
        OutputFile file = described.with(Files.size(bytes), Digests.of(bytes), described.source());
        List<Table> news = table == null || table.equals(tables.get(table.key())) ? List.of() : List.of(table);
        journal.append(new Journal.Entry(news, file));
        Files.createDirectories(requireNonNull(resolve(file.path()).getParent()));
        written.complete(rules.overwrites() || files.containsKey(file.path()));
        news.forEach(this::describe);
        files.put(file.path(), file);
        discard(written);
    }

    void discard(PendingFile file) throws IOException {
        pending.remove(file);
        file.close();
    }

    void discardAll() throws IOException {
        for (PendingFile file : List.copyOf(pending)) {
            discard(file);
        }
    }

    void describe(Table table) {
        tables.put(table.key(), table);
    }

    /** Notes that a file holds for the present state of its source too, so that no old state need be checked again. */
    void confirm(OutputFile file, SourceVersion present) {
        files.put(file.path(), file.with(file.bytes(), file.crc32c(), present));
    }

    /** Deletes a file if it is ours and unchanged. */
    void delete(String path) throws IOException {
        if (file(path).filter(this::isIntact).isPresent()) {
            Files.delete(resolve(path));
            files.remove(path);
        }
    }

    /** Writes a small file that the manifest does not list, unless it has that text already. */
    void writeText(String path, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        if (!Files.exists(resolve(path)) || !Arrays.equals(Files.readAllBytes(resolve(path)), bytes)) {
            PendingFile file = begin(path);
            file.out().write(bytes);
            file.complete(true);
            discard(file);
        }
    }

    void writeManifest(Manifest manifest) throws IOException {
        writeText(Manifest.FILE_NAME, ManifestJson.text(manifest));
        journal.clear();
    }

    @Override
    public void close() throws IOException {
        try (journal) {
            discardAll();
        }
    }

    private void load() throws IOException {
        Path manifest = resolve(Manifest.FILE_NAME);
        Optional<Manifest> found = Files.exists(manifest) ? ManifestJson.read(manifest) : Optional.empty();
        if (found.isEmpty()) {
            rules.check(manifest);
        }
        earlier = found.orElse(Manifest.EMPTY);
        for (Table table : earlier.tables()) {
            describe(table.withFiles(List.of()));
            table.files().forEach(file -> files.put(file.path(), file));
        }
        earlier.embedded().forEach(file -> files.put(file.path(), file));
        for (Journal.Entry entry : journal.recover()) {
            entry.tables().forEach(this::describe);
            // The kill may have come before the file took its name, and then the one before it is still there.
            OutputFile file = entry.file();
            if (files.containsKey(file.path()) ? isIntact(file) : seemsIntact(file)) {
                files.put(file.path(), file);
            }
        }
        tables.values().removeIf(table -> !FileNames.isSafe(table.path()));
        files.keySet().removeIf(path -> !Files.isRegularFile(resolve(path)));
    }

    private boolean isIntact(OutputFile file) {
        Path path = resolve(file.path());
        try {
            return Files.size(path) == file.bytes() && Digests.of(path).equals(file.crc32c());
        } catch (IOException goneOrForbidden) {
            return false;
        }
    }
}
