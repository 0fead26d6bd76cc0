package org.legacyfmt.cli.export;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.cli.export.Manifest.OutputFile;
import org.legacyfmt.cli.export.Manifest.SourceVersion;
import org.legacyfmt.cli.output.FileNames;
import org.legacyfmt.cli.output.PendingFile;
import org.legacyfmt.cli.output.WriteRules;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.core.io.FilePaths;

/** Copies the members of packages that no table shows, unchanged, to {@code embedded/<package>/<file>}. */
final class EmbeddedCopies {
    static final String FOLDER_NAME = "embedded";

    private final ExportContext context;
    private final ExportFolder folder;
    private final Map<EmbeddedFile, String> paths = new LinkedHashMap<>();

    /** Refuses, before anything is written, a path that is not free. */
    EmbeddedCopies(ExportContext context) {
        this.context = context;
        this.folder = context.folder();
        Map<Path, List<EmbeddedFile>> byPackage =
                group(context.session().embeddedFiles(), file -> file.unread().path());
        Iterator<String> folders = FileNames.of(
                        byPackage.keySet().stream()
                                .map(path -> FilePaths.stem(FilePaths.name(path)))
                                .toList(),
                        List.of())
                .iterator();
        byPackage.values().forEach(files -> name(files, FOLDER_NAME + "/" + folders.next() + "/"));
        paths.keySet().removeIf(file -> !context.request().choice().accepts(file));
        paths.forEach((file, path) -> {
            if (earlier(file, path).isPresent()) {
                folder.checkFree(path);
            } else {
                folder.rules().check(folder.resolve(path));
            }
        });
    }

    /** Returns the members that the folder now holds. */
    Set<Unread> copyAll() throws IOException {
        Set<Unread> copied = new HashSet<>();
        for (Map.Entry<EmbeddedFile, String> named : paths.entrySet()) {
            Unread member = named.getKey().unread();
            context.report().status("Copying " + member.place());
            try {
                copy(named.getKey(), named.getValue());
                copied.add(member);
                context.report().endCopy();
            } catch (FormatException | CommandException e) {
                folder.discardAll();
                context.report().leftOut(member.place(), e);
            }
        }
        return copied;
    }

    private void copy(EmbeddedFile file, String path) throws IOException {
        String member = file.unread().within();
        SourceVersion source =
                context.versions().of(List.of(WriteRules.real(file.unread().path())), List.of(), List.of(member));
        if (earlier(file, path)
                .filter(copy -> context.versions().isUnchanged(copy.source(), source) && folder.seemsIntact(copy))
                .isPresent()) {
            context.report().foundCurrent(1);
            return;
        }
        folder.checkUnedited(path);
        PendingFile copy = folder.begin(path);
        file.copyTo(copy.out(), Cancellation.NEVER);
        folder.commit(
                copy,
                new OutputFile(path, 0, 0, "", source, member, "", List.of(), "", Map.of(), Map.of(), Map.of()),
                null);
        context.report().wrote(0, new ValueChanges());
    }

    /** Our copy from the same package, if the path has one. */
    private Optional<OutputFile> earlier(EmbeddedFile file, String path) {
        String source = WriteRules.real(file.unread().path()).toString();
        return folder.file(path).filter(copy -> copy.source().paths().equals(List.of(source)));
    }

    /** A repeated name is numbered before its extension. */
    private void name(List<EmbeddedFile> files, String prefix) {
        group(files, file -> FilePaths.extension(file.fileName())).forEach((extension, alike) -> {
            boolean keepsExtension = extension.matches("[a-z0-9]{1,16}");
            List<String> stems = alike.stream()
                    .map(file -> keepsExtension ? FilePaths.stem(file.fileName()) : file.fileName())
                    .toList();
            Iterator<String> names = FileNames.of(stems, List.of()).iterator();
            alike.forEach(file -> paths.put(file, prefix + names.next() + (keepsExtension ? "." + extension : "")));
        });
    }

    private static <K> Map<K, List<EmbeddedFile>> group(List<EmbeddedFile> files, Function<EmbeddedFile, K> key) {
        return files.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
