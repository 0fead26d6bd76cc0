package org.legacyfmt.hyper;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.hyper.storage.HyperFile;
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
        return FilePaths.stem(member.substring(Math.max(member.lastIndexOf('/'), member.lastIndexOf('\\')) + 1));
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
            context.tempFolder().delete(current.file());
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
            context.tempFolder().delete(file);
            throw e instanceof FormatException && !source.isCurrent() ? FormatException.changed(path) : e;
        }
    }
}
