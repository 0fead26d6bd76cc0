package org.legacyfmt.packages.workbook;

import java.util.Set;

/**
 * A connection of a data source: to its extract, or to where its rows first came from.
 *
 * @param type Tableau's class of connection: {@code hyper}, {@code textscan}, {@code snowflake}
 * @param file the file that it names, as written. It is only ever matched against members, never opened
 * @param target the server and database, or else the file, for people. It holds no user name or password
 * @param id the name by which a source's relations tell its connections apart; empty if it has only this one
 */
public record SourceConnection(String type, String file, String target, String id, boolean isExtract) {
    private static final Set<String> EXTRACT_TYPES = Set.of("hyper", "dataengine");

    static SourceConnection of(XmlElement connection, String id, boolean isExtract) {
        String type = connection.attribute("class");
        String file = EXTRACT_TYPES.contains(type) || isExtract
                ? connection.attribute("dbname", "filename")
                : join(connection.attribute("directory"), connection.attribute("filename"));
        String server = join(connection.attribute("server"), connection.attribute("dbname", "service"));
        return new SourceConnection(type, file, file.isEmpty() ? server : file, id, isExtract);
    }

    /** {@code sqlserver (db.example.com/Sales)}. */
    public String describe() {
        return target.isEmpty() ? type : type + " (" + target + ")";
    }

    private static String join(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "/" + second;
    }
}
