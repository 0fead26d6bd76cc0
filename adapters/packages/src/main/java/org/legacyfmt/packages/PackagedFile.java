package org.legacyfmt.packages;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.core.io.ForeignData;
import org.legacyfmt.packages.storage.MemberInput;
import org.legacyfmt.packages.storage.ZipArchive;
import org.legacyfmt.packages.storage.ZipMember;

/** A member of a package that holds data, but is not open as a database. */
record PackagedFile(Path path, ZipMember member) implements EmbeddedFile {
    @Override
    public Unread unread() {
        String kind = ForeignData.kindOf(member.fileName()).orElse("a file that none of the catalogs reads");
        return new Unread(path, member.name(), member.bytes(), "it is " + kind, "the command export copies it out");
    }

    @Override
    public String fileName() {
        return member.fileName();
    }

    @Override
    public void copyTo(OutputStream output, Cancellation cancellation) throws IOException {
        try (ZipArchive zip = ZipArchive.open(path);
                MemberInput input = zip.read(member, cancellation)) {
            input.transferTo(output);
        }
    }
}
