package org.legacyfmt.cli.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Map;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.core.io.FilePaths;

/**
 * {@code manifest.json}: what a folder holds, where each file came from, and what was left behind. The records are the
 * format, which docs/exporting.md describes. Users keep it, so a field may be added within a version, but any other
 * change needs a new version and a way to read the old one. A missing field reads as empty.
 */
record Manifest(
        String generator,
        int version,
        List<Table> tables,
        List<OutputFile> embedded,
        List<UnreadPlace> unread,
        List<Failure> faults) {
    static final String FILE_NAME = "manifest.json";
    static final String GENERATOR = "legacyfmt export";
    static final int VERSION = 1;
    static final Manifest EMPTY = new Manifest(GENERATOR, VERSION, List.of(), List.of(), List.of(), List.of());

    /**
     * One table in one format.
     *
     * @param path its file, or the folder of its partitions
     * @param partitionColumn the column that its folders are named by; empty if it has one file
     * @param layout changes with the names and types in its files
     */
    record Table(
            String name,
            OutputFormat format,
            String path,
            Origin source,
            long rows,
            String partitionColumn,
            List<String> primaryKey,
            String layout,
            List<TableColumn> columns,
            List<OutputFile> files) {

        Table withFiles(List<OutputFile> newFiles) {
            long total = newFiles.stream().mapToLong(OutputFile::rows).sum();
            return new Table(name, format, path, source, total, partitionColumn, primaryKey, layout, columns, newFiles);
        }

        /** Tells it from the folder's other tables. */
        String key() {
            return key(path, format);
        }

        static String key(String path, OutputFormat format) {
            return path + "/" + format;
        }

        /** Its path without the extension. */
        String stem() {
            return partitionColumn.isEmpty() ? FilePaths.stem(path) : path;
        }

        /** The one file of a partitioned table without rows. It has all the columns. */
        String placeholder() {
            return partitionFile("");
        }

        String partitionFile(String partition) {
            return path + "/" + (partition.isEmpty() ? "" : partition + "/") + "part-0" + format.extension();
        }

        boolean isGuarded(TableColumn column) {
            return files.stream().anyMatch(file -> file.guarded().containsKey(column.nameInFile()));
        }
    }

    /**
     * Where a table came from.
     *
     * @param member within the package at that path, if it is one
     */
    record Origin(
            String path, String member, String catalog, String schema, String table, String storedTable, String type) {
        /** Shown names depend on options and on the other databases of a folder, and stored ones do not. */
        List<String> identity() {
            return List.of(path, member, schema, storedTable);
        }
    }

    /**
     * A column, in the source and in the files.
     *
     * @param collationLost what the collation held equal, which the files do not
     */
    @JsonInclude(Include.NON_EMPTY)
    record TableColumn(
            String name,
            String storedName,
            String nameInFile,
            String type,
            String typeInFile,
            String nativeType,
            boolean nullable,
            String collation,
            String collationLost,
            String remarks) {}

    /**
     * A file that export wrote, and so may replace.
     *
     * @param path from the folder, with forward slashes
     * @param member the package's member that it is a copy of
     * @param where the condition that chose its rows
     * @param missing the partitions that could not be read
     * @param layout that of its table when it was written
     */
    @JsonInclude(Include.NON_EMPTY)
    record OutputFile(
            String path,
            long rows,
            long bytes,
            String crc32c,
            SourceVersion source,
            String member,
            String where,
            List<String> missing,
            String layout,
            Map<String, Long> clamped,
            Map<String, Long> cut,
            Map<String, Long> guarded) {

        OutputFile with(long newBytes, String newCrc32c, SourceVersion newSource) {
            return new OutputFile(
                    path, rows, newBytes, newCrc32c, newSource, member, where, missing, layout, clamped, cut, guarded);
        }
    }

    /**
     * The state of the files that an output file was made from.
     *
     * @param fingerprint of their sizes and times, and of the options; empty if they were being written
     */
    @JsonInclude(Include.NON_EMPTY)
    record SourceVersion(List<String> paths, String fingerprint, List<Prefix> dictionaries) {}

    /** The bytes that an append-only file had. It still means the same if it still has them. */
    record Prefix(String path, long from, long to, String crc32c) {}

    /**
     * Data that no table shows.
     *
     * @param opened the path that was exported
     */
    record UnreadPlace(String opened, String path, String within, long bytes, String reason, String advice) {}

    /**
     * Something that could not be read or written.
     *
     * @param place a database, a table, a partition or a file
     */
    record Failure(String opened, String place, String message) {}
}
