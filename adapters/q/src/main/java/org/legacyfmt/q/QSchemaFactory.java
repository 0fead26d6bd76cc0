package org.legacyfmt.q;

import com.google.common.collect.Iterables;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.q.layout.RootFolder;
import org.legacyfmt.q.layout.Segments;
import org.legacyfmt.q.log.LogDatabase;
import org.legacyfmt.q.storage.FileKind;
import org.legacyfmt.q.storage.QFileNames;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.SplayedTable;

/** Opens a q root, a table, a variable, or the database that a {@code sym}, {@code par.txt} or {@code .d} is in. */
public final class QSchemaFactory extends FormatSchemaFactory {
    static final Option ARRAYS = Option.choice(
            "arrays", List.of("native", "text"), "text gives list columns as JSON, for tools without ARRAY");
    static final Option SYM =
            Option.text("sym", "", "q: the folder of sym and other domains, for a segment or a table opened alone");

    @Override
    public String formatName() {
        return "q/kdb+";
    }

    @Override
    public List<Option> options() {
        return List.of(Option.CHARSET, ARRAYS, Segments.OPTION, SYM, LogDatabase.SCHEMA);
    }

    @Override
    public List<Database> open(Path path, OpenContext context) {
        ReadContext reading = ReadContext.beginningNow(context.cache(), context.charset(), Cancellation.NEVER);
        Path normal = withoutDots(path);
        if (Files.isDirectory(normal)) {
            return openFolder(normal, context, reading);
        }
        FileKind kind = FileKind.of(normal, reading);
        Path folder = normal.getParent();
        if (folder != null && belongsToFolder(normal, kind, folder, reading)) {
            return openFolder(folder, context, reading);
        }
        if (kind == FileKind.LOG) {
            return List.of(LogDatabase.ofFile(normal, listsAsJson(context), context));
        }
        return kind.mayBeTable() || kind.isVariable() ? List.of(QDatabase.ofTable(normal, context)) : List.of();
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        ReadContext reading = ReadContext.beginningNow(Cache.NONE, StandardCharsets.UTF_8, Cancellation.NEVER);
        if (Files.isDirectory(path)) {
            return identifyFolder(path, reading);
        }
        return switch (FileKind.of(path, reading)) {
            case CUT -> LookAlike.database(FileKind.CUT_DESCRIPTION);
            case SYMBOLS -> LookAlike.other("it is q's list of symbols, with no table beside it");
            case TABLE, VECTOR, VALUE, LOG, SEALED, FORBIDDEN, OTHER -> Optional.empty();
        };
    }

    private static Optional<LookAlike> identifyFolder(Path folder, ReadContext reading) {
        if (RootFolder.hasLostItsList(folder, reading)) {
            return LookAlike.database(
                    "it has q's column files but no .d that names them; a copy may have left that hidden file behind");
        }
        if (FileKind.of(folder.resolve(RootFolder.DEFAULT_DOMAIN), reading) != FileKind.SYMBOLS) {
            return Optional.empty();
        }
        return FilePaths.list(folder, Files::isDirectory).isEmpty()
                ? LookAlike.other("it has q's sym file but no table")
                : LookAlike.database(
                        "it has q's sym file but no table; a copy may have left the hidden .d files behind,"
                                + " and flat tables in a subfolder open when you name that subfolder");
    }

    private static List<Database> openFolder(Path folder, OpenContext context, ReadContext reading) {
        if (SplayedTable.isSplayed(folder)) {
            return List.of(QDatabase.ofTable(folder, context));
        }
        Optional<Database> root =
                RootFolder.isRoot(folder, reading) ? Optional.of(QDatabase.ofRoot(folder, context)) : Optional.empty();
        return LogDatabase.withLogsOf(folder, root, listsAsJson(context), context);
    }

    static boolean listsAsJson(OpenContext context) {
        return context.get(ARRAYS).equals("text");
    }

    private static boolean belongsToFolder(Path file, FileKind kind, Path folder, ReadContext reading) {
        String name = FilePaths.name(file);
        if (kind == FileKind.SYMBOLS
                || QFileNames.isCompanionOfAFile(file)
                || name.equals(Segments.FILE)
                || name.equals(SplayedTable.COLUMN_LIST)) {
            return true;
        }
        return SplayedTable.isSplayed(folder)
                && SplayedTable.open(folder, reading).columnNames().contains(name);
    }

    /** Names and parents are read off the path. Only the file system can say where {@code ..} leads after a link. */
    private static Path withoutDots(Path path) {
        return Iterables.any(path, name -> name.toString().equals("..")) ? FilePaths.real(path) : path.normalize();
    }
}
