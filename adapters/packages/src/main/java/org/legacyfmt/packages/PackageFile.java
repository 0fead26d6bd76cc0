package org.legacyfmt.packages;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.packages.storage.ZipArchive;

/** The file of a package, whose contents are read again when it changes. Thread-safe. */
final class PackageFile {
    private final Path path;
    private final List<MemberFormat> formats;

    /** Soft, since a folder may have hundreds of packages, and each workbook takes megabytes. */
    private SoftReference<PackageContents> last = new SoftReference<>(null);

    PackageFile(Path path, List<MemberFormat> formats) {
        this.path = path;
        this.formats = formats;
    }

    Path path() {
        return path;
    }

    PackageContents contents() {
        try (ZipArchive zip = ZipArchive.open(path)) {
            return contents(zip, Cancellation.NEVER);
        }
    }

    synchronized PackageContents contents(ZipArchive zip, Cancellation cancellation) {
        PackageContents contents = last.get();
        if (contents == null || !contents.stamp().equals(zip.stamp())) {
            contents = new PackageReader(zip, formats, cancellation).read();
            last = new SoftReference<>(contents);
        }
        return contents;
    }
}
