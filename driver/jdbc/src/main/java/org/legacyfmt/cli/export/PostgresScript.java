package org.legacyfmt.cli.export;

import static java.util.stream.Collectors.joining;
import static org.legacyfmt.cli.export.SqlQuoting.identifier;
import static org.legacyfmt.cli.export.SqlQuoting.literal;

import com.google.common.base.Ascii;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.legacyfmt.cli.encode.ValueConversion;
import org.legacyfmt.cli.export.Manifest.Table;
import org.legacyfmt.cli.export.Manifest.TableColumn;
import org.legacyfmt.cli.output.FileNames;
import org.legacyfmt.cli.output.FormulaGuard;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/**
 * Creates each table in PostgreSQL and loads its CSV with psql's {@code \copy}, in one transaction. The text passes through
 * a temporary table, where the formula guard comes off and dates get PostgreSQL's spelling.
 */
final class PostgresScript {
    /** PostgreSQL cuts a name at 63 bytes. This leaves room for a number. */
    private static final int MAX_NAME_BYTES = 58;

    private static final List<String> SYSTEM_COLUMNS = List.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");
    private static final int LAST_YEAR_OF_DATE = 5_874_897;
    private static final int LAST_YEAR_OF_TIMESTAMP = 294_276;

    private static final String PROLOGUE = """
            -- Creates and loads each table, or none if anything fails: psql --file load.postgresql.sql DATABASE
            \\set ON_ERROR_STOP on
            \\encoding UTF8
            BEGIN;
            SET LOCAL standard_conforming_strings = on;
            SET LOCAL intervalstyle = postgres;

            -- Respells a year of ISO 8601. One outside PostgreSQL's range becomes infinity.
            CREATE OR REPLACE FUNCTION pg_temp.respell_year(iso text, last_year bigint) RETURNS text
            LANGUAGE sql IMMUTABLE AS $$ SELECT CASE
                WHEN iso IS NULL OR (left(iso, 1) NOT IN ('+', '-') AND left(iso, 4) <> '0000') THEN iso
                WHEN substring(iso FROM '^.\\d+')::bigint > last_year THEN 'infinity'
                WHEN substring(iso FROM '^.\\d+')::bigint < -4713 THEN '-infinity'
                WHEN left(iso, 1) = '+' THEN substr(iso, 2)
                ELSE to_char(1 - substring(iso FROM '^.\\d+')::bigint, 'FM0000') || substring(iso FROM '^.\\d+(.*)') || ' BC'
            END $$;
            """;

    /** A column of the new table, and how it is computed from the text. */
    private record Target(String name, String type, String value) {}

    private PostgresScript() {}

    static String of(Path folder, List<Table> tables) {
        StringBuilder script = new StringBuilder(PROLOGUE);
        // Unlike \copy, \cd has escapes for every character that a folder's name can have.
        String escaped =
                folder.toString().replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
        script.append("\n\\cd " + literal(escaped) + "\n");
        Iterator<String> names = unique(tables.stream().map(Table::name), List.of("legacyfmt_text"));
        tables.forEach(table -> append(script, identifier(names.next()), table));
        return script.append("\nCOMMIT;\n").toString();
    }

    private static void append(StringBuilder script, String name, Table table) {
        List<Target> targets = targets(table);
        Iterator<String> names = unique(targets.stream().map(Target::name), SYSTEM_COLUMNS);
        script.append("\nCREATE TABLE " + name
                + targets.stream()
                        .map(target -> identifier(names.next()) + " " + target.type())
                        .collect(joining(",\n    ", " (\n    ", "\n);\n")));
        script.append(IntStream.rangeClosed(1, table.columns().size())
                .mapToObj(number -> "c" + number + " text")
                .collect(joining(", ", "CREATE TEMPORARY TABLE legacyfmt_text (", ");\n")));
        for (Manifest.OutputFile file : table.files()) {
            script.append("\\copy legacyfmt_text FROM " + literal("./" + SqlQuoting.printable(file.path()))
                    + " WITH (FORMAT csv, HEADER)\n");
        }
        script.append("INSERT INTO " + name + " SELECT"
                + targets.stream().map(Target::value).collect(joining(",\n    ", "\n    ", "\n"))
                + "FROM legacyfmt_text;\nDROP TABLE legacyfmt_text;\n");
    }

    /** PostgreSQL's times end at the microsecond, so the digits below it go in columns of their own, after the others. */
    private static List<Target> targets(Table table) {
        List<Target> targets = new ArrayList<>();
        List<Target> nanoseconds = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            DataType type = ManifestTypes.parse(column.typeInFile());
            String text = "c" + (targets.size() + 1);
            if (table.isGuarded(column)) {
                String start =
                        FormulaGuard.guardedStart(code -> "\\u" + HexFormat.of().toHexDigits((char) code));
                text = "regexp_replace(" + text + ", " + literal(start) + ", '\\1')";
            }
            if (ValueConversion.hasNanoseconds(type)) {
                String sign = type.kind() == Kind.DURATION ? "substring(" + text + " FROM '^-?') || " : "";
                nanoseconds.add(new Target(
                        column.nameInFile() + "_ns",
                        "smallint",
                        "(" + sign + "rpad(substring(" + text
                                + " FROM '^[^.]*(?:\\.\\d{1,6})?(\\d*)'), 3, '0'))::smallint"));
                text = "regexp_replace(" + text + ", '(\\.\\d{6})\\d+', '\\1')";
            }
            targets.add(new Target(
                    column.nameInFile(), typeName(type) + (column.nullable() ? "" : " NOT NULL"), value(text, type)));
        }
        targets.addAll(nanoseconds);
        return targets;
    }

    private static String value(String text, DataType type) {
        String name = typeName(type);
        if (name.endsWith("[]")) {
            return "CASE WHEN " + text + " IS NOT NULL THEN ARRAY(SELECT " + value("item", type.element())
                    + " FROM json_array_elements_text(" + text
                    + "::json) WITH ORDINALITY AS items(item, n) ORDER BY n) END";
        }
        String respelt = switch (type.kind()) {
            case DATE -> "pg_temp.respell_year(" + text + ", " + LAST_YEAR_OF_DATE + ")";
            case TIMESTAMP, TIMESTAMP_TZ -> "pg_temp.respell_year(" + text + ", " + LAST_YEAR_OF_TIMESTAMP + ")";
            default -> text;
        };
        return name.equals("text") ? text : respelt + "::" + name;
    }

    private static String typeName(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, JSON, UUID, DATE, TIME, TIMESTAMP, INTERVAL ->
                Ascii.toLowerCase(type.kind().name());
            case TINYINT -> "smallint";
            case DECIMAL -> "numeric(" + type.precision() + ", " + type.scale() + ")";
            case DOUBLE -> "double precision";
            case NULL, CHAR, VARCHAR, GEOGRAPHY -> "text";
            case VARBINARY -> "bytea";
            case TIMESTAMP_TZ -> "timestamptz";
            case DURATION -> "interval";
            // Its arrays of arrays must be rectangles, and its times have no nanoseconds.
            case ARRAY ->
                type.element().children().isEmpty() && !ValueConversion.hasNanoseconds(type.element())
                        ? typeName(type.element()) + "[]"
                        : "json";
            case ROW -> "json";
        };
    }

    private static Iterator<String> unique(Stream<String> names, List<String> reserved) {
        List<String> all = Stream.concat(
                        reserved.stream(), names.map(name -> FileNames.cut(SqlQuoting.printable(name), MAX_NAME_BYTES)))
                .toList();
        return UniqueNames.of(all, UnaryOperator.identity()).listIterator(reserved.size());
    }
}
