package org.legacyfmt.q.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.q.storage.DeclaredTable;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;

/**
 * Reads the table definitions in a q script, which is never run. The last assignment to a name counts, and one that is
 * not understood leaves the table undefined.
 *
 * <pre>
 * trade:([]time:`timespan$();sym:`g#`symbol$();price:"f"$();size:0#0j;note:())
 * quote:flip `time`sym`bid!"nsf"$\:()
 * </pre>
 */
final class SchemaScript {
    private static final int MAX_BYTES = 4 << 20;

    /** The letter of each type, at its code. */
    private static final String LETTERS = " bg xhijefcspmdznuvt";

    private static final String FLIP = "flip";
    private static final String NAME = "[.A-Za-z][\\w.]*+";
    private static final String SYMBOLS = "(`[\\w.`]*+)";
    private static final Pattern ASSIGNMENT = Pattern.compile("(" + NAME + ") *+::? *+|`(" + NAME + ") ++set\\b *+");
    private static final Pattern NAMESPACE = Pattern.compile("\\\\d ++(" + NAME + ")");
    private static final Pattern SET_ATTRIBUTE = Pattern.compile("update *+`[sgpu]#\\w++ ++from *+");
    private static final Pattern LITERAL = Pattern.compile("\\( *+\\[");
    private static final Pattern DICTIONARY = Pattern.compile("\\(? *+" + SYMBOLS + " *+\\)? *+! *+(.*)");
    private static final Pattern CAST_EACH = Pattern.compile("(?:\"([A-Za-z *]*+)\"|" + SYMBOLS + ")\\$\\\\: *+\\(\\)");
    private static final Pattern COLUMN = Pattern.compile("(\\w++) *+:(.*)");

    /** A type by its name, letter or code in a cast, or by a null or zero of which none are taken. Without spaces. */
    private static final Pattern TYPE = Pattern.compile("(?:`[sgpu]#)?(?:`(?<name>[a-z]*+)\\$\\(\\)"
            + "|\"(?<letter>[A-Za-z])\"\\$\\(\\)|(?<code>\\d\\d?)h\\$\\(\\)|0#(?<sample>`|0n|0N?[a-z]?|0\\.0?))");

    private SchemaScript() {}

    static Map<String, DeclaredTable> read(Path script) {
        byte[] bytes = DataFile.head(script, MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw FormatException.overLimit(script, "a schema script is longer than 4 MiB");
        }
        // Names in q are ASCII, so the encoding of the comments does not matter.
        return parse(new String(bytes, UTF_8));
    }

    static Map<String, DeclaredTable> parse(String script) {
        Map<String, DeclaredTable> tables = new HashMap<>();
        String namespace = "";
        for (String statement : ScriptText.statements(script)) {
            Matcher change = NAMESPACE.matcher(statement);
            if (change.matches()) {
                namespace = change.group(1).equals(".") ? "" : change.group(1) + ".";
            }
            List<String> targets = new ArrayList<>();
            Matcher assignment = ASSIGNMENT.matcher(statement);
            while (assignment.lookingAt()) {
                String plain = assignment.group(1);
                targets.add(plain == null ? assignment.group(2) : qualified(namespace, plain));
                assignment.region(assignment.end(), statement.length());
            }
            Matcher attribute = SET_ATTRIBUTE.matcher(statement).region(assignment.regionStart(), statement.length());
            String value = statement.substring(attribute.lookingAt() ? attribute.end() : assignment.regionStart());
            DeclaredTable table = table(value).orElse(tables.get(qualified(namespace, value)));
            targets.forEach(target -> tables.compute(target, (name, earlier) -> table));
        }
        return tables;
    }

    private static String qualified(String namespace, String name) {
        return name.startsWith(".") ? name : namespace + name;
    }

    private static Optional<DeclaredTable> table(String value) {
        return value.startsWith(FLIP) ? flipped(value.substring(FLIP.length()).strip()) : literal(value);
    }

    private static Optional<DeclaredTable> flipped(String argument) {
        Matcher dictionary = DICTIONARY.matcher(isEnclosed(argument) ? inside(argument) : argument);
        if (!dictionary.matches()) {
            return Optional.empty();
        }
        List<String> names = symbols(dictionary.group(1));
        return Optional.of(new DeclaredTable(names, types(dictionary.group(2))))
                .filter(table -> table.types().size() == names.size());
    }

    private static Optional<DeclaredTable> literal(String value) {
        Matcher literal = LITERAL.matcher(value);
        if (!literal.lookingAt() || !isEnclosed(value)) {
            return Optional.empty();
        }
        int keysEnd = ScriptText.closing(value, literal.end() - 1);
        List<String> columns = new ArrayList<>(ScriptText.split(value.substring(literal.end(), keysEnd)));
        columns.addAll(ScriptText.split(value.substring(keysEnd + 1, value.length() - 1)));
        List<String> names = new ArrayList<>();
        List<QColumnType> types = new ArrayList<>();
        for (String column : columns) {
            Matcher parts = COLUMN.matcher(column);
            if (!parts.matches()) {
                return Optional.empty();
            }
            names.add(parts.group(1));
            types.add(type(parts.group(2)));
        }
        return names.isEmpty() ? Optional.empty() : Optional.of(new DeclaredTable(names, types));
    }

    /** The types of a list of columns, or none if the expression is not understood. */
    private static List<QColumnType> types(String columns) {
        Matcher cast = CAST_EACH.matcher(columns);
        if (cast.matches()) {
            return cast.group(1) == null
                    ? symbols(cast.group(2)).stream().map(SchemaScript::ofName).toList()
                    : cast.group(1).chars().mapToObj(SchemaScript::ofLetter).toList();
        }
        return isEnclosed(columns)
                ? ScriptText.split(inside(columns)).stream()
                        .map(SchemaScript::type)
                        .toList()
                : List.of();
    }

    private static QColumnType type(String column) {
        Matcher type = TYPE.matcher(column.replace(" ", ""));
        if (!type.matches()) {
            return QColumnType.UNTYPED;
        }
        if (type.group("name") != null) {
            return ofName(type.group("name"));
        }
        if (type.group("code") != null) {
            return ofCode(Integer.parseInt(type.group("code")));
        }
        return type.group("letter") != null ? ofLetter(type.group("letter").charAt(0)) : ofSample(type.group("sample"));
    }

    private static QColumnType ofSample(String sample) {
        return switch (sample) {
            case "`" -> QColumnType.atomsOf(QType.SYMBOL);
            case "0n", "0.", "0.0" -> QColumnType.atomsOf(QType.FLOAT);
            case "0", "0N" -> QColumnType.atomsOf(QType.LONG);
            default -> ofLetter(sample.charAt(sample.length() - 1));
        };
    }

    /** The empty name casts to symbols. Any name that is no type's is a domain or a keyed table. */
    private static QColumnType ofName(String name) {
        return Arrays.stream(QType.values())
                .map(QColumnType::atomsOf)
                .filter(type -> type.qName().equals(name.isEmpty() || name.equals("sym") ? "symbol" : name))
                .findFirst()
                .orElse(QColumnType.UNTYPED);
    }

    private static QColumnType ofLetter(int letter) {
        return ofCode(LETTERS.indexOf(Character.toLowerCase(letter)));
    }

    private static QColumnType ofCode(int code) {
        QType type = QType.ofCode(code);
        return type == null ? QColumnType.UNTYPED : QColumnType.atomsOf(type);
    }

    private static boolean isEnclosed(String text) {
        return text.length() > 1 && ScriptText.closing(text, 0) == text.length() - 1;
    }

    private static String inside(String enclosed) {
        return enclosed.substring(1, enclosed.length() - 1).strip();
    }

    private static List<String> symbols(String literal) {
        return Splitter.on('`').splitToList(literal.substring(1));
    }
}
