package org.legacyfmt.cli.export;

import static java.util.stream.Collectors.joining;
import static org.legacyfmt.cli.export.SqlQuoting.identifier;
import static org.legacyfmt.cli.export.SqlQuoting.literal;

import java.io.File;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.legacyfmt.cli.encode.ValueConversion;
import org.legacyfmt.cli.export.Manifest.Table;
import org.legacyfmt.cli.export.Manifest.TableColumn;
import org.legacyfmt.cli.output.FormulaGuard;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.terminal.DisplayText;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;

/** Makes a DuckDB view of each table. A column gets DuckDB's type for it wherever that holds every digit. */
final class DuckDbScript {
    /** The longest line that DuckDB is prepared for, if the file is as long. */
    private static final long MAX_LINE_BYTES = 1 << 26;

    private static final long DEFAULT_LINE_BYTES = 1 << 21;

    private DuckDbScript() {}

    static String of(Path folder, List<Table> tables) {
        StringBuilder script = new StringBuilder("-- Makes a view of each table: duckdb -init load.duckdb.sql\n");
        Iterator<String> views = unique(tables.stream().map(Table::name));
        for (Table table : tables) {
            Iterator<String> names = unique(table.columns().stream().map(TableColumn::nameInFile));
            StringJoiner selected = new StringJoiner(",\n    ", "\n    ", "\n");
            for (int i = 0; i < table.columns().size(); i++) {
                String value = value(table, i);
                String name = identifier(names.next());
                selected.add(value.equals(name) ? name : value + " AS " + name);
            }
            script.append("\nCREATE OR REPLACE VIEW " + identifier(views.next()) + " AS SELECT" + selected + "FROM "
                    + source(folder, table) + ";\n");
        }
        return script.toString();
    }

    private static Iterator<String> unique(Stream<String> names) {
        return UniqueNames.ignoringCase(names.map(SqlQuoting::printable).toList())
                .iterator();
    }

    private static String source(Path folder, Table table) {
        boolean hasFolders = !table.partitionColumn().isEmpty()
                && !table.files().get(0).path().equals(table.placeholder());
        String path =
                hasFolders ? table.partitionFile("*") : table.files().get(0).path();
        String files = literal(pattern(folder) + "/" + path);
        if (table.format() != OutputFormat.PARQUET) {
            return textSource(files, table);
        }
        if (!hasFolders) {
            return "read_parquet(" + files + ", hive_partitioning = false)";
        }
        TableColumn partition = table.columns().stream()
                .filter(column -> column.nameInFile().equals(table.partitionColumn()))
                .findFirst()
                .orElseThrow();
        boolean isMixed = table.files().stream().anyMatch(file -> !file.layout().equals(table.layout()));
        return "read_parquet(" + files + ", hive_partitioning = true, hive_types = {"
                + literal(partition.nameInFile()) + ": "
                + literal(typeName(ManifestTypes.parse(partition.typeInFile()))) + "}"
                + (isMixed ? ", union_by_name = true)" : ")");
    }

    /** DuckDB takes every path for a pattern. Brackets make a sign plain. */
    private static String pattern(Path folder) {
        return folder.toString().replace(File.separatorChar, '/').replaceAll("[*?\\[]", "[$0]");
    }

    /** Text formats are read as text and cast here, so that DuckDB guesses no type. */
    private static String textSource(String files, Table table) {
        long largest = table.files().stream()
                .mapToLong(Manifest.OutputFile::bytes)
                .max()
                .orElse(0);
        long lineBytes = Math.max(DEFAULT_LINE_BYTES, Math.min(MAX_LINE_BYTES, largest));
        String columns = IntStream.range(0, table.columns().size())
                .mapToObj(i -> "'c" + (i + 1) + "': 'VARCHAR'")
                .collect(joining(", ", "{", "}"));
        if (table.format() == OutputFormat.JSONL) {
            return "read_ndjson_objects(" + files + ", hive_partitioning = false, maximum_object_size = " + lineBytes
                    + ")";
        }
        return "read_csv(" + files + ", hive_partitioning = false, auto_detect = false, header = true, delim = ',',"
                + "\n    quote = '\"', escape = '\"', new_line = '\\n', allow_quoted_nulls = false, max_line_size = "
                + lineBytes
                + ",\n    columns = " + columns + ")";
    }

    private static String value(Table table, int position) {
        TableColumn column = table.columns().get(position);
        DataType type = ManifestTypes.parse(column.typeInFile());
        if (table.format() == OutputFormat.PARQUET) {
            return fromParquet(identifier(column.nameInFile()), type);
        }
        String text = table.format() == OutputFormat.CSV ? "c" + (position + 1) : jsonText(column.nameInFile(), type);
        if (table.isGuarded(column)) {
            String start = FormulaGuard.guardedStart(code -> "\\x{" + Integer.toHexString(code) + "}");
            text = "regexp_replace(" + text + ", " + literal(start) + ", '\\1')";
        }
        return fromText(text, type);
    }

    /** DuckDB parses a number with a point as a double, so a decimal's digits are taken from the line itself. */
    private static String jsonText(String key, DataType type) {
        if (type.kind() == Kind.DECIMAL) {
            String asWritten = literal(DisplayText.escape(ValueText.json(DataType.VARCHAR, key)));
            return "nullif(regexp_extract(json, '[{,]' || regexp_escape(" + asWritten + ") || ':([-0-9.]+)', 1), '')";
        }
        return "json_extract_string(json, "
                + literal("/" + key.replace("~", "~0").replace("/", "~1")) + ")";
    }

    /** DuckDB's INTERVAL has microseconds, so a finer timespan stays a number of nanoseconds. */
    private static String fromParquet(String value, DataType type) {
        return switch (type.kind()) {
            case DURATION -> ValueConversion.hasNanoseconds(type) ? value : "to_microseconds(" + value + ")";
            case INTERVAL ->
                "to_months(" + value + "['months']) + to_days(" + value + "['days']) + to_microseconds(" + value
                        + "['time'])";
            default -> value;
        };
    }

    private static String fromText(String text, DataType type) {
        String name = typeName(type);
        return switch (type.kind()) {
            case VARBINARY -> "unhex(substr(" + text + ", 3))";
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> "CAST(ltrim(" + text + ", '+') AS " + name + ")";
            default -> name.equals("VARCHAR") ? text : "CAST(" + text + " AS " + name + ")";
        };
    }

    /** The type to which a column's text is cast. What DuckDB cannot read from it exactly stays text. */
    private static String typeName(DataType type) {
        boolean isFine = ValueConversion.hasNanoseconds(type);
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE, UUID, DATE -> type.toString();
            case TIME -> isFine ? "TIME_NS" : "TIME";
            case TIMESTAMP -> isFine ? "TIMESTAMP_NS" : "TIMESTAMP";
            case TIMESTAMP_TZ -> isFine ? "VARCHAR" : "TIMESTAMPTZ";
            case DURATION -> isFine ? "VARCHAR" : "INTERVAL";
            case NULL, CHAR, VARCHAR, JSON, GEOGRAPHY, VARBINARY, INTERVAL, ARRAY, ROW -> "VARCHAR";
        };
    }
}
