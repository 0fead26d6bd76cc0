package org.legacyfmt.packages;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.core.calcite.MetadataView;
import org.legacyfmt.packages.storage.ZipMember;

/** A packaged workbook, data source or flow. Its databases are the extracts that it held when it was opened. */
final class TableauPackage implements Container {
    private final PackageFile file;
    private final List<PackagedDatabase> databases;
    private final List<EmbeddedFile> otherFiles;
    private final String emptiness;
    private final List<String> warnings;

    TableauPackage(PackageFile file, PackageContents contents, boolean showsCaptions, OpenContext context) {
        this.file = file;
        this.databases = contents.extracts().stream()
                .map(extract -> new PackagedDatabase(file, extract, showsCaptions, context))
                .toList();
        this.otherFiles = contents.otherData().stream()
                .<EmbeddedFile>map(member -> new PackagedFile(file.path(), member))
                .toList();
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

    @Override
    public List<EmbeddedFile> otherFiles() {
        return otherFiles;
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
        Map<ZipMember, Database> byMember = new HashMap<>();
        for (PackagedDatabase database : databases) {
            database.findIn(contents).ifPresent(extract -> byMember.put(extract.member(), database));
        }
        return new PackageViews(path(), contents, byMember).rows(view);
    }
}
