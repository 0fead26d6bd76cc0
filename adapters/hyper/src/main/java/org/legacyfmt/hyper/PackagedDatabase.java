package org.legacyfmt.hyper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.hyper.storage.HyperFile;
import org.legacyfmt.hyper.storage.Place;
import org.legacyfmt.hyper.storage.ReadOptions;
import org.legacyfmt.hyper.storage.TableauPackage;

/** An extract in a package. It is copied to the temporary folder at first use, and again if the package changes. */
final class PackagedDatabase implements Database {
    private final Path path;
    private final String member;
    private final ReadOptions options;
    private final OpenContext context;
    private @Nullable Copy copy;

    private record Copy(FileStamp source, Path file, HyperSchema schema) {}

    PackagedDatabase(Path path, String member, ReadOptions options, OpenContext context) {
        this.path = path;
        this.member = member;
        this.options = options;
        this.context = context;
    }

    @Override
    public String name() {
        String fileName = member.substring(Math.max(member.lastIndexOf('/'), member.lastIndexOf('\\')) + 1);
        int dot = fileName.lastIndexOf('.');
        return dot > 0 ? fileName.substring(0, dot) : fileName;
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public synchronized FormatSchema snapshot(Cancellation cancellation) {
        Copy current = copy;
        if (current != null
                && !(current.source().isCurrent() && current.schema().isCurrent())) {
            delete(current.file());
            current = null;
        }
        if (current == null) {
            current = unpack(cancellation);
            copy = current;
        }
        return current.schema();
    }

    private Copy unpack(Cancellation cancellation) {
        FileStamp source = FileStamp.of(path);
        Place place = Place.of(path).in("member " + member);
        Path file = context.tempFolder().newFile();
        try {
            TableauPackage.copy(place, member, file, cancellation);
            return new Copy(source, file, new HyperSchema(HyperFile.open(file, place, options, context.cache())));
        } catch (RuntimeException e) {
            delete(file);
            throw e instanceof FormatException && !source.isCurrent() ? FormatException.changed(path) : e;
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw FormatException.unreadable(file, e);
        }
    }
}
