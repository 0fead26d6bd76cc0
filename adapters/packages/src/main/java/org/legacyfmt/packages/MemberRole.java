package org.legacyfmt.packages;

import java.util.List;
import java.util.Set;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.ForeignData;
import org.legacyfmt.packages.storage.ZipMember;

/** What a member of a package is for, as far as its name tells. Whether it is an extract only its bytes can tell. */
enum MemberRole {
    /** A workbook, a data source or a flow. */
    DEFINITION,
    /** Litter and Tableau's cache of query results, which are never looked into. */
    LITTER,
    /** Images, scripts and documents, which are data only if a source connects to them. */
    ACCESSORY,
    DATA;

    static final String FLOW = "flow";

    private static final String CACHE = "TwbxExternalCache";
    private static final Set<String> DEFINITIONS = Set.of("twb", "tds");
    private static final Set<String> FLOW_PARTS = Set.of("displaySettings", "maestroMetadata");
    private static final Set<String> IMAGES_AND_SCRIPTS = Set.of(
            "png", "jpg", "jpeg", "jfif", "gif", "bmp", "tif", "tiff", "svg", "ico", "webp", "emf", "wmf", "py", "r",
            "q", "sql", "sh", "bat", "ps1", "js", "css", "tms", "tps", "trex", "ttf", "otf");

    /** Tableau can read data from these, and then keeps them under {@code Data}. */
    private static final Set<String> DOCUMENTS = Set.of("txt", "md", "pdf", "doc", "docx", "pptx", "htm", "html");

    static MemberRole of(ZipMember member) {
        List<String> parts = member.nameParts();
        String extension = FilePaths.extension(member.fileName());
        boolean isUnderData = parts.contains("Data");
        if (parts.contains(CACHE) || parts.stream().anyMatch(ForeignData::isLitter)) {
            return LITTER;
        }
        if (DEFINITIONS.contains(extension) || (member.fileName().equals(FLOW) && !isUnderData)) {
            return DEFINITION;
        }
        boolean isAccessory = IMAGES_AND_SCRIPTS.contains(extension)
                || (!isUnderData
                        && (DOCUMENTS.contains(extension)
                                || FLOW_PARTS.contains(member.fileName())
                                || parts.contains("Image")));
        return isAccessory ? ACCESSORY : DATA;
    }
}
