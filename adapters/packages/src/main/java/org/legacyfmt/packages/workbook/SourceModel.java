package org.legacyfmt.packages.workbook;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.MessageText;

/** What the author built on top of a source's tables: relationships, calculated fields and aliases of values. */
public final class SourceModel {
    /** It is no foreign key: either side may repeat a value or lack a match. The tables go by their captions. */
    public record Relationship(String firstTable, String secondTable, String condition) {}

    /** {@code kind} is calculation, group, bin, set or parameter. A parameter's formula is its current value. */
    public record CalculatedField(
            String name, String kind, String type, String formula, boolean hidden, String remarks) {}

    /** Tableau shows {@code alias} in place of {@code value}, which is null for NULL. */
    public record ValueAlias(String field, @Nullable String value, String alias) {}

    private static final String NULL = "%null%";

    /** The pseudo-field whose values are the names of other fields. */
    private static final String MEASURE_NAMES = ":Measure Names";

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    private final WorkbookSource source;
    private final Formulas formulas;

    public SourceModel(WorkbookSource source, Formulas formulas) {
        this.source = source;
        this.formulas = formulas;
    }

    public List<Relationship> relationships() {
        Map<String, String> tables = new HashMap<>();
        source.objects().forEach(object -> tables.put(object.attribute("id"), object.attribute("caption", "id")));
        List<Relationship> relationships = new ArrayList<>();
        for (XmlElement each : source.element().all("object-graph", "relationships", "relationship")) {
            String first = each.first("first-end-point").attribute("object-id");
            String second = each.first("second-end-point").attribute("object-id");
            relationships.add(new Relationship(
                    tables.getOrDefault(first, first),
                    tables.getOrDefault(second, second),
                    formulas.condition(each.first("expression"))));
        }
        return relationships;
    }

    /** Leaves out what Tableau adds by itself, such as Number of Records and the sets behind dashboard actions. */
    public List<CalculatedField> calculatedFields() {
        List<CalculatedField> fields = new ArrayList<>();
        for (XmlElement column : source.element().all("column")) {
            XmlElement calculation = column.first("calculation");
            if (!column.attribute("param-domain-type").isEmpty()) {
                fields.add(field(column, "parameter", column.attribute("value"), allowedValues(column)));
            } else if (calculation.has("class", "categorical-bin")) {
                fields.add(field(column, "group", formulas.group(calculation), ""));
            } else if (calculation.has("class", "bin")) {
                fields.add(field(column, "bin", formulas.bins(calculation), ""));
            } else if (!calculation.name().isEmpty() && !isAutomatic(column)) {
                fields.add(field(column, "calculation", formulas.withCaptions(calculation.attribute("formula")), ""));
            }
        }
        for (XmlElement set : source.element().all("group")) {
            if (!isAutomatic(set) && !set.has("hidden", "true")) {
                fields.add(field(set, "set", formulas.members(set.first("groupfilter")), ""));
            }
        }
        return fields;
    }

    public List<ValueAlias> valueAliases() {
        List<ValueAlias> aliases = new ArrayList<>();
        for (XmlElement column : source.element().all("column")) {
            String field = Brackets.unquote(column.attribute("name"));
            boolean namesFields = field.equals(MEASURE_NAMES);
            String shown = namesFields ? field.substring(1) : source.caption(field);
            for (XmlElement alias : column.all("aliases", "alias")) {
                String key = alias.attribute("key");
                String value = namesFields ? formulas.withCaptions(unquote(key)) : unquote(key);
                aliases.add(new ValueAlias(shown, key.equals(NULL) ? null : value, alias.attribute("value")));
            }
        }
        return aliases;
    }

    private CalculatedField field(XmlElement element, String kind, String formula, String note) {
        String name = Brackets.unquote(element.attribute("name"));
        String remarks = MessageText.clauses(source.comment(name), note);
        return new CalculatedField(
                source.caption(name),
                kind,
                element.attribute("datatype"),
                formula,
                element.has("hidden", "true"),
                remarks);
    }

    private static boolean isAutomatic(XmlElement field) {
        return !field.attribute("user:auto-column").isEmpty() || field.has("name", "[Number of Records]");
    }

    private static String allowedValues(XmlElement parameter) {
        List<XmlElement> members = parameter.all("members", "member");
        if (!members.isEmpty()) {
            return members.stream()
                    .map(each -> each.attribute("value"))
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        String lowest = parameter.first("range").attribute("min");
        String highest = parameter.first("range").attribute("max");
        return ((lowest.isEmpty() ? "" : "from " + lowest) + (highest.isEmpty() ? "" : " up to " + highest)).strip();
    }

    /** Text is in double quotes with backslashes for escapes, and a date is between two {@code #}. */
    private static String unquote(String literal) {
        boolean isQuoted = literal.length() >= 2
                && ((literal.startsWith("\"") && literal.endsWith("\""))
                        || (literal.startsWith("#") && literal.endsWith("#")));
        return isQuoted
                ? ESCAPE.matcher(literal.substring(1, literal.length() - 1)).replaceAll("$1")
                : literal;
    }
}
