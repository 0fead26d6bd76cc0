package org.legacyfmt.packages;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.core.calcite.MetadataView;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.packages.storage.ZipMember;

/** A packaged workbook, data source or flow. Its databases are the extracts that it held when it was opened. */
final class TableauPackage implements Container {
    private final PackageFile file;
    private final List<PackagedDatabase> databases;
    private final FileStamp opened;
    private final List<EmbeddedFile> otherFiles;
    private final String emptiness;
    private final List<String> warnings;

    TableauPackage(PackageFile file, PackageContents contents, boolean showsCaptions, OpenContext context) {
        this.file = file;
        this.databases = contents.extracts().stream()
                .map(extract -> new PackagedDatabase(file, extract, showsCaptions, context))
                .toList();
        this.opened = contents.stamp();
        this.otherFiles = asFiles(contents.otherData());
        this.emptiness = contents.explainEmptiness();
        this.warnings = contents.warnings();
    }

    @Override
    public Path path() {
        return file.path();
    }

    @Override
    public List<Database> databases() {
        return List.copyOf(databases);
    }

    /** If the package has been saved again, these include the extracts that it has gained. */
    @Override
    public List<EmbeddedFile> otherFiles() {
        try {
            if (opened.isCurrent()) {
                return otherFiles;
            }
            PackageContents contents = file.contents();
            Set<ZipMember> read = databasesByMember(contents).keySet();
            List<ZipMember> members = new ArrayList<>(contents.otherData());
            contents.extracts().stream()
                    .map(PackageContents.Extract::member)
                    .filter(member -> !read.contains(member))
                    .forEach(members::add);
            return asFiles(members);
        } catch (FormatException raisedAgainByItsMembers) {
            return otherFiles;
        }
    }

    @Override
    public String explainEmptiness() {
        return emptiness;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public List<MetadataView.Row> rows(MetadataView view) {
        PackageContents contents = file.contents();
        return new PackageViews(path(), contents, databasesByMember(contents)).rows(view);
    }

    private Map<ZipMember, Database> databasesByMember(PackageContents contents) {
        Map<ZipMember, Database> byMember = new HashMap<>();
        for (PackagedDatabase database : databases) {
            database.findIn(contents).ifPresent(extract -> byMember.put(extract.member(), database));
        }
        return byMember;
    }

    private List<EmbeddedFile> asFiles(List<ZipMember> members) {
        return members.stream()
                .<EmbeddedFile>map(member -> new PackagedFile(path(), member))
                .toList();
    }
}
