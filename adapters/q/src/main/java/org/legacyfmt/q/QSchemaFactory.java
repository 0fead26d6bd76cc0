package org.legacyfmt.q;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.log.LogDatabase;
import org.legacyfmt.q.storage.FileKind;
import org.legacyfmt.q.storage.LogFile;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.RootFolder;
import org.legacyfmt.q.storage.Segments;
import org.legacyfmt.q.storage.SplayedTable;

/** Opens a q root, a splayed table, a flat table, or the database that a {@code sym}, {@code par.txt} or {@code .d} is in. */
public final class QSchemaFactory extends FormatSchemaFactory {
    static final Option ARRAYS = Option.choice(
            "arrays", List.of("native", "text"), "text gives list columns as JSON, for tools without ARRAY");

    @Override
    public String formatName() {
        return "q/kdb+";
    }

    @Override
    public List<Option> options() {
        return List.of(Option.CHARSET, ARRAYS, Segments.OPTION, LogDatabase.SCHEMA);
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
        if (LogFile.isLog(normal)) {
            return List.of(LogDatabase.ofFile(normal, listsAsJson(context), context));
        }
        return kind.mayBeTable() ? List.of(QDatabase.ofTable(normal, context)) : List.of();
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        if (Files.isDirectory(path)) {
            if (!isQValue(path.resolve(RootFolder.DEFAULT_DOMAIN))) {
                return Optional.empty();
            }
            return FilePaths.list(path, Files::isDirectory).isEmpty()
                    ? LookAlike.other("it has q's sym file but no table")
                    : LookAlike.database(
                            "it has q's sym file but no table; a copy may have left the hidden .d files behind,"
                                    + " and flat tables in a subfolder open when you name that subfolder");
        }
        return isQValue(path)
                ? LookAlike.other("it holds a q value that is not a table, such as a vector or a dictionary")
                : Optional.empty();
    }

    private static boolean isQValue(Path path) {
        return Files.isRegularFile(path) && Files.isReadable(path) && FileKind.isQValue(path);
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
        if (kind == FileKind.SYMBOLS || name.equals(Segments.FILE) || name.equals(SplayedTable.COLUMN_LIST)) {
            return true;
        }
        return SplayedTable.isSplayed(folder)
                && SplayedTable.open(folder, reading)
                        .columnNames()
                        .contains(CharMatcher.is('#').trimTrailingFrom(name));
    }

    /** Names and parents are read off the path. Only the file system can say where {@code ..} leads after a link. */
    private static Path withoutDots(Path path) {
        return Iterables.any(path, name -> name.toString().equals("..")) ? FilePaths.real(path) : path.normalize();
    }
}
