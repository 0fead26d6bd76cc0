package org.legacyfmt.packages;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.MessageText;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.packages.storage.ZipMember;
import org.legacyfmt.packages.workbook.Captions;
import org.legacyfmt.packages.workbook.SourceConnection;
import org.legacyfmt.packages.workbook.Workbook;
import org.legacyfmt.packages.workbook.WorkbookSource;

/**
 * One state of a package: its extracts and other data, and what its workbook says of them. Immutable.
 *
 * @param links one for each connection of each source
 * @param warnings why the definition cannot be read, if it cannot
 */
record PackageContents(
        FileStamp stamp,
        boolean hasDefinition,
        Workbook workbook,
        List<Link> links,
        List<Extract> extracts,
        List<ZipMember> otherData,
        List<String> warnings) {

    /** A connection of a source, and the member that it names, if the package has it. */
    record Link(
            WorkbookSource source,
            SourceConnection connection,
            @Nullable ZipMember member) {}

    /**
     * A member that is a database.
     *
     * @param format null if its first bytes cannot be read, and only its name says that it is an extract
     * @param caption the name of its source, or else its own
     */
    record Extract(
            ZipMember member,
            @Nullable MemberFormat format,
            String caption,
            @Nullable Link link) {
        Captions captions() {
            return link == null ? Captions.NONE : link.source().captions(link.connection());
        }
    }

    /** Says where the data is instead, for a package or a definition that has no extract. */
    static String describeConnections(List<SourceConnection> absent) {
        List<String> clauses = new ArrayList<>();
        List<String> live = absent.stream()
                .filter(each -> each.file().isEmpty())
                .map(SourceConnection::describe)
                .toList();
        List<String> files = absent.stream()
                .map(SourceConnection::file)
                .filter(file -> !file.isEmpty())
                .toList();
        if (!live.isEmpty()) {
            clauses.add("; it has a live connection to " + abridge(live));
        }
        if (!files.isEmpty()) {
            clauses.add("; it refers to " + abridge(files) + ", outside it");
        }
        return String.join("", clauses);
    }

    String explainEmptiness() {
        String files = otherData.isEmpty()
                ? ""
                : "; its data is in "
                        + abridge(otherData.stream().map(ZipMember::name).toList())
                        + ", which the command export copies out";
        return "it is a Tableau package that holds no extract" + files
                + describeConnections(links.stream()
                        .filter(link -> link.member() == null)
                        .map(Link::connection)
                        .toList())
                + warnings.stream().limit(1).map(warning -> "; " + warning).collect(Collectors.joining());
    }

    private static String abridge(List<String> items) {
        return MessageText.list(items.stream().distinct().toList());
    }
}
