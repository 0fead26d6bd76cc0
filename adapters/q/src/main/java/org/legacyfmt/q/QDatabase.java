package org.legacyfmt.q;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.q.layout.DatabaseLayout;
import org.legacyfmt.q.layout.Partition;
import org.legacyfmt.q.layout.RootFolder;
import org.legacyfmt.q.layout.Segments;
import org.legacyfmt.q.storage.DomainFiles;
import org.legacyfmt.q.storage.FileKind;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.StatementDomains;

/** A q root, or a single table or variable that was opened by its own path. */
final class QDatabase implements Database {
    private final Path path;
    private final List<Path> domainRoots;
    /** Null if the database is a single table. */
    private final @Nullable RootFolder root;

    private final Cache cache;
    private final Charset charset;
    private final boolean listsAsJson;
    private final SchemaCache schemas;
    private final DomainFiles domainFiles = new DomainFiles();

    private QDatabase(Path path, List<Path> domainRoots, @Nullable RootFolder root, OpenContext context) {
        this.path = path;
        List<Path> named = namedDomainFolder(context);
        // The option is for the whole connection, and must not give other databases' indices a foreign meaning.
        this.domainRoots = ImmutableList.copyOf(
                !named.isEmpty() && context.isMain(path)
                        ? Iterables.concat(named, domainRoots)
                        : Iterables.concat(domainRoots, named));
        this.root = root;
        this.schemas = new SchemaCache(context.parallelFor());
        this.cache = context.cache();
        this.charset = context.charset();
        this.listsAsJson = QSchemaFactory.listsAsJson(context);
    }

    /** A root that is named like a partition may be one, opened by itself, so its parent is tried for domains too. */
    static QDatabase ofRoot(Path root, OpenContext context) {
        RootFolder folder = new RootFolder(root, new Segments(context.get(Segments.OPTION)));
        folder.segments(context.charset());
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
    public List<Path> externalFolders() {
        return root == null ? List.of() : root.segments(charset);
    }

    @Override
    public boolean owns(Path child) {
        return root == null || root.owns(child, ReadContext.beginningNow(cache, charset, Cancellation.NEVER));
    }

    @Override
    public QSchema snapshot(Cancellation cancellation) {
        ReadContext listing = ReadContext.beginningNow(cache, charset, cancellation);
        DatabaseLayout layout = root == null
                ? DatabaseLayout.ofSingle(path, FileKind.of(path, listing).isVariable(), listing)
                : root.layout(listing);
        DomainFiles.Baseline baseline = domainFiles.baseline(
                likelyDomainFolders(layout),
                Sets.union(Set.of(RootFolder.DEFAULT_DOMAIN), layout.variables().keySet()));
        // The statement begins after the listing, so that no file that was listed counts as written since.
        ReadContext reading = listing.beginningNow();
        StatementDomains domains = new StatementDomains(
                baseline, domainRoots, layout.partitions().index().tables().keySet(), reading);
        return new QSchema(layout, new Snapshot(reading, domains, layout.partitions(), schemas, listsAsJson));
    }

    /** Where the domains lie that q may be appending to. */
    private List<Path> likelyDomainFolders(DatabaseLayout layout) {
        List<Partition> partitions = layout.partitions().index().all();
        Path nearest = partitions.isEmpty()
                ? path
                : partitions.get(partitions.size() - 1).folder();
        return Stream.concat(domainRoots.stream(), Stream.of(nearest))
                .distinct()
                .toList();
    }

    /** The folder that the option {@code sym} names, if it is set. It may also name the file {@code sym} in it. */
    private static List<Path> namedDomainFolder(OpenContext context) {
        String named = context.get(QSchemaFactory.SYM);
        if (named.isEmpty()) {
            return List.of();
        }
        try {
            Path path = context.resolve(named);
            boolean isDomain = Files.isRegularFile(path) && FilePaths.name(path).equals(RootFolder.DEFAULT_DOMAIN);
            Path folder = isDomain ? path.getParent() : path;
            if (folder != null && Files.isDirectory(folder)) {
                return List.of(folder);
            }
        } catch (InvalidPathException e) {
            throw QSchemaFactory.SYM.invalid(named, e.getReason());
        }
        throw QSchemaFactory.SYM.invalid(named, "name the folder that holds the file sym");
    }

    /**
     * The folders that may be the root of the tables in a folder, outermost first. Those tables may lie in a partition,
     * or one level further down in an intraday database.
     */
    private static List<Path> rootsAround(Path folder) {
        Path parent = folder.getParent();
        Path grandparent = parent == null ? null : parent.getParent();
        if (parent != null
                && grandparent != null
                && Partition.named(parent).isPresent()
                && Stream.of(folder, parent).noneMatch(near -> Files.exists(near.resolve(RootFolder.DEFAULT_DOMAIN)))) {
            return List.of(grandparent, parent, folder);
        }
        return parent != null && Partition.named(folder).isPresent() ? List.of(parent, folder) : List.of(folder);
    }
}
