package org.legacyfmt.core.io;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells, by a file's name, the common kinds of data that no adapter reads, so that they can be named as unread. */
public final class ForeignData {
    private static final Map<String, String> KINDS_BY_EXTENSION = byExtension(Map.ofEntries(
            Map.entry("a CSV file", "csv"),
            Map.entry("a delimited text file", "tsv tab psv"),
            Map.entry("an Excel workbook", "xls xlsx xlsm xlsb"),
            Map.entry("a spreadsheet", "ods numbers"),
            Map.entry("a JSON Lines file", "jsonl ndjson"),
            Map.entry("a Parquet file", "parquet"),
            Map.entry("a file of rows in another format", "orc avro arrow feather h5 hdf5 npy npz dbf qvd"),
            Map.entry("a statistics package's data set", "sas7bdat xpt sav dta rds rda rdata"),
            Map.entry("a database of another kind", "mdb accdb duckdb"),
            Map.entry("a file of spatial data", "shp geojson topojson kml kmz gpkg"),
            Map.entry("an archive, which may hold data", "zip tar tgz gz bz2 xz zst lz4 7z rar")));

    private static final Set<String> DATABASE_EXTENSIONS =
            Set.of("hyper", "tde", "twbx", "tdsx", "tflx", "tbl", "sqlite", "sqlite3");

    /** What operating systems, editors and development tools leave in folders. */
    private static final Pattern LITTER = Pattern.compile(
            "\\._.*|~\\$.*|\\.Trash.*|\\.(git|hg|svn|snapshots?|zfs|venv|ipynb_checkpoints|DS_Store)"
                    + "|__MACOSX|__pycache__|node_modules|lost\\+found|\\$RECYCLE\\.BIN|System Volume Information"
                    + "|Thumbs\\.db|desktop\\.ini",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private ForeignData() {}

    /** What a file of this name holds, if that is data: {@code a CSV file}. */
    public static Optional<String> kindOf(String fileName) {
        return Optional.ofNullable(KINDS_BY_EXTENSION.get(FilePaths.extension(fileName)));
    }

    /** As {@link #kindOf}, but also for the formats that are read, for an adapter that finds one in its own folders. */
    public static Optional<String> kindOfAny(String fileName) {
        return DATABASE_EXTENSIONS.contains(FilePaths.extension(fileName))
                ? Optional.of("a database in another format")
                : kindOf(fileName);
    }

    /** Whether a file or folder of this name is no data, whatever it holds. */
    public static boolean isLitter(String name) {
        return LITTER.matcher(name).matches();
    }

    private static Map<String, String> byExtension(Map<String, String> extensionsByKind) {
        Map<String, String> kinds = new HashMap<>();
        extensionsByKind.forEach(
                (kind, extensions) -> Splitter.on(' ').split(extensions).forEach(each -> kinds.put(each, kind)));
        return Map.copyOf(kinds);
    }
}
