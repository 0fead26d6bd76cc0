package org.legacyfmt.q;

import com.google.common.collect.Lists;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.storage.DomainFiles;
import org.legacyfmt.q.storage.Layout;
import org.legacyfmt.q.storage.Partition;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.RootFolder;
import org.legacyfmt.q.storage.Segments;
import org.legacyfmt.q.storage.StatementDomains;

/** A q root, or a single table that was opened by its own path. */
final class QDatabase implements Database {
    private final Path path;
    private final List<Path> domainRoots;
    /** Null if the database is a single table. */
    private final @Nullable RootFolder root;

    private final Cache cache;
    private final Charset charset;
    private final boolean listsAsJson;
    private final DomainFiles domainFiles = new DomainFiles();

    private QDatabase(Path path, List<Path> domainRoots, @Nullable RootFolder root, OpenContext context) {
        this.path = path;
        this.domainRoots = domainRoots;
        this.root = root;
        this.cache = context.cache();
        this.charset = context.charset();
        this.listsAsJson = QSchemaFactory.listsAsJson(context);
    }

    /** A root that is named like a partition may be one, opened by itself, so its parent is tried for domains too. */
    static QDatabase ofRoot(Path root, OpenContext context) {
        RootFolder folder = new RootFolder(root, new Segments(context.get(Segments.OPTION)));
        folder.checkSegments(context.charset());
        return new QDatabase(root, Lists.reverse(rootsAround(root)), folder, context);
    }

    /** The path may be a link to the table, or lead through a link to its partition, so both ways up are tried. */
    static QDatabase ofTable(Path table, OpenContext context) {
        List<Path> roots = Stream.of(table, FilePaths.real(table))
                .map(spelling -> Objects.requireNonNullElse(spelling.getParent(), spelling))
                .flatMap(parent -> rootsAround(parent).stream())
                .distinct()
                .toList();
        return new QDatabase(table, roots, null, context);
    }

    @Override
    public String name() {
        String name = FilePaths.name(path);
        return Partition.named(path).isPresent() ? name : FilePaths.stem(name);
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public boolean owns(Path child) {
        return root == null || root.owns(child, ReadContext.beginningNow(cache, charset, Cancellation.NEVER));
    }

    @Override
    public QSchema snapshot(Cancellation cancellation) {
        Layout layout = root == null
                ? Layout.ofTable(path)
                : root.layout(ReadContext.beginningNow(cache, charset, cancellation));
        // The statement begins after the listing, so that no file that was listed counts as written since.
        ReadContext reading = ReadContext.beginningNow(cache, charset, cancellation);
        StatementDomains domains = new StatementDomains(domainFiles, domainRoots, layout, reading);
        return new QSchema(layout, new Snapshot(reading, domains, listsAsJson));
    }

    /** The folder, after its parent if it is named like a partition. */
    private static List<Path> rootsAround(Path folder) {
        Path parent = folder.getParent();
        return parent != null && Partition.named(folder).isPresent() ? List.of(parent, folder) : List.of(folder);
    }
}
