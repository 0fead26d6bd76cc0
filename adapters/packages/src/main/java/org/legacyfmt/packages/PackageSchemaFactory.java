package org.legacyfmt.packages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.core.calcite.MetadataView;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.packages.storage.ZipArchive;
import org.legacyfmt.packages.workbook.Workbook;

/** Opens each extract in a {@code .twbx}, {@code .tdsx} or {@code .tflx} package, by whichever format recognises it. */
public final class PackageSchemaFactory extends FormatSchemaFactory {
    static final String NAME = "Tableau package";

    private static final Option NAMES = Option.choice(
            "names",
            List.of("shown", "stored"),
            "Name the catalogs, tables and columns of a Tableau package as its author saw them, or as they are stored");
    private static final Set<String> EXTENSIONS = Set.of("twbx", "tdsx", "tflx");

    /** The members by which Office documents, OpenDocument files and jars, which are zips too, are known. */
    private static final Set<String> OTHER_KINDS_OF_ZIP =
            Set.of("[Content_Types].xml", "mimetype", "META-INF/MANIFEST.MF");

    private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};
    private static final int XML_HEAD_BYTES = 1024;
    private static final Pattern XML_ROOT = Pattern.compile("^[^<]{0,8}(?:<[?!][^<]*+)*+<(workbook|datasource)[\\s>]");

    @Override
    public String formatName() {
        return NAME;
    }

    @Override
    public List<Option> options() {
        return List.of(NAMES);
    }

    @Override
    public List<MetadataView> views() {
        return PackageViews.ALL;
    }

    @Override
    public List<Database> open(Path path, OpenContext context) {
        return openContainer(path, context).map(Container::databases).orElse(List.of());
    }

    /** Any zip that holds an extract or a workbook is a package, whatever it is called. */
    @Override
    public Optional<Container> openContainer(Path path, OpenContext context) {
        if (!isZip(path)) {
            return Optional.empty();
        }
        boolean showsCaptions = context.get(NAMES).equals("shown");
        List<MemberFormat> formats = installed().stream()
                .filter(MemberFormat.class::isInstance)
                .map(MemberFormat.class::cast)
                .toList();
        try (ZipArchive zip = ZipArchive.open(path)) {
            if (zip.members().stream().anyMatch(member -> OTHER_KINDS_OF_ZIP.contains(member.name()))) {
                return Optional.empty();
            }
            PackageFile file = new PackageFile(path, formats);
            PackageContents contents = file.contents(zip, Cancellation.NEVER);
            return contents.hasDefinition() || !contents.extracts().isEmpty() || isNamedLikeAPackage(path)
                    ? Optional.of(new TableauPackage(file, contents, showsCaptions, context))
                    : Optional.empty();
        }
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        if (!Files.isRegularFile(path)) {
            return Optional.empty();
        }
        Matcher root = XML_ROOT.matcher(new String(DataFile.head(path, XML_HEAD_BYTES), ISO_8859_1));
        if (root.find()) {
            String kind = root.group(1).equals("workbook") ? "workbook" : "data source";
            return LookAlike.other("it is a Tableau " + kind + ", which holds no data" + describeConnections(path));
        }
        if (isNamedLikeAPackage(path)) {
            // A failed copy or download leaves only the name to go by.
            return LookAlike.database(
                    FileStamp.of(path).size() == 0
                            ? "it is an empty file"
                            : "it is named like a Tableau package, but is none");
        }
        return isZip(path)
                ? LookAlike.other("it is a zip file that holds neither a Tableau workbook nor an extract")
                : Optional.empty();
    }

    private static String describeConnections(Path definition) {
        try (InputStream input = Files.newInputStream(definition)) {
            return PackageContents.describeConnections(Workbook.parseXml(input, Place.of(definition)).sources().stream()
                    .flatMap(source -> source.connections().stream())
                    .toList());
        } catch (IOException | FormatException unreadable) {
            return "";
        }
    }

    /** Every connection asks this, so it loads no class of the zip library. */
    private static boolean isZip(Path path) {
        return Files.isRegularFile(path) && Arrays.equals(DataFile.head(path, ZIP_MAGIC.length), ZIP_MAGIC);
    }

    private static boolean isNamedLikeAPackage(Path path) {
        return EXTENSIONS.contains(FilePaths.extension(FilePaths.name(path)));
    }
}
