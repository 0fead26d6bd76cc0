package org.legacyfmt.packages;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.packages.PackageContents.Extract;
import org.legacyfmt.packages.storage.MemberInput;
import org.legacyfmt.packages.storage.ZipArchive;
import org.legacyfmt.packages.storage.ZipMember;
import org.legacyfmt.packages.workbook.Captions;

/**
 * An extract in a package. A deflated member allows no random access, so it is copied to the temporary folder at first
 * use, and again if the package changes or the copy is removed.
 */
final class PackagedDatabase implements Database {
    private record Copy(FileStamp source, FileStamp file, Database database, Captions captions) {}

    private final PackageFile file;
    private final ZipMember member;
    private final String caption;
    private final String format;
    private final boolean showsCaptions;
    private final OpenContext context;
    private @Nullable Copy copy;

    PackagedDatabase(PackageFile file, Extract extract, boolean showsCaptions, OpenContext context) {
        this.file = file;
        this.member = extract.member();
        this.caption = extract.caption();
        this.format = extract.format() == null
                ? PackageSchemaFactory.NAME
                : extract.format().formatName();
        this.showsCaptions = showsCaptions;
        this.context = context;
    }

    @Override
    public String name() {
        return showsCaptions ? caption : FilePaths.stem(member.fileName());
    }

    @Override
    public String nameInFolder() {
        String packageName = FilePaths.stem(FilePaths.name(path()));
        return showsCaptions && !packageName.equals(caption) ? packageName + " - " + caption : name();
    }

    @Override
    public List<String> otherSpellings() {
        return showsCaptions ? List.of() : List.of(FilePaths.stem(member.listedFileName()));
    }

    @Override
    public Path path() {
        return file.path();
    }

    @Override
    public Optional<Member> member() {
        return Optional.of(new Member(member.name(), member.bytes(), format));
    }

    @Override
    public synchronized FormatSchema snapshot(Cancellation cancellation) {
        Copy current = copy;
        if (current != null && !(current.source().isCurrent() && current.file().isCurrent())) {
            copy = null;
            context.tempFolder().delete(current.file().path());
            current = null;
        }
        if (current == null) {
            current = unpack(cancellation);
            copy = current;
        }
        return new CaptionedSchema(current.database().snapshot(cancellation), current.captions(), showsCaptions);
    }

    /** Tableau may give an extract another member each time that it saves, so its caption finds it too. */
    Optional<Extract> findIn(PackageContents contents) {
        List<Predicate<Extract>> tests = List.of(
                extract -> extract.member().equals(member),
                extract -> extract.member().name().equals(member.name()),
                extract -> extract.caption().equals(caption));
        return tests.stream()
                .map(test -> contents.extracts().stream().filter(test).toList())
                .filter(fits -> fits.size() == 1)
                .map(fits -> fits.get(0))
                .findFirst();
    }

    private Copy unpack(Cancellation cancellation) {
        FileStamp before = FileStamp.of(path());
        try (ZipArchive zip = ZipArchive.open(path())) {
            Extract extract = findIn(file.contents(zip, cancellation))
                    .orElseThrow(() -> new FormatException(
                            Fault.CHANGED, path() + " no longer holds " + member.name() + "; connect again"));
            return unpack(zip, extract, cancellation);
        } catch (FormatException e) {
            throw before.isCurrent() ? e : FormatException.changed(path());
        }
    }

    private Copy unpack(ZipArchive zip, Extract extract, Cancellation cancellation) {
        Place place = zip.placeOf(extract.member());
        MemberFormat reader = extract.format();
        if (reader == null) {
            // This fails as it did when the package was listed, and so gives the cause.
            zip.head(extract.member(), MemberFormat.HEAD_BYTES);
            throw place.changed();
        }
        Path target = context.tempFolder().newFile();
        try {
            try (MemberInput input = zip.read(extract.member(), cancellation);
                    OutputStream output = Files.newOutputStream(target)) {
                input.transferTo(output);
            } catch (IOException e) {
                throw new FormatException(
                        Fault.UNREADABLE, "Cannot unpack " + path() + " (option tempDirectory): " + e.getMessage(), e);
            }
            Database database = reader.openMember(target, place, context);
            return new Copy(zip.stamp(), FileStamp.of(target), database, extract.captions());
        } catch (RuntimeException e) {
            context.tempFolder().delete(target);
            throw e;
        }
    }
}
