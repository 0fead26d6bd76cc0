package org.legacyfmt.packages.workbook;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a source's formulas, conditions and filters with captions in place of internal names. It computes nothing. */
public final class Formulas {
    /** Texts and comments are tokens too, so that brackets in them are left alone. Each may end with the formula. */
    private static final Pattern TOKEN = Pattern.compile(String.join(
            "|",
            "(?<reference>" + Brackets.NAME + "(?:\\." + Brackets.NAME + ")*+)",
            "\"[^\"]*+\"?",
            "'[^']*+'?",
            "//[^\\r\\n]*+",
            "/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?",
            "(?<word>[\\p{L}_][\\p{L}\\p{N}_]*+)(?<call>\\s*+\\()?"));

    private static final Set<String> KEYWORDS = Set.of(
            "and", "case", "else", "elseif", "end", "exclude", "false", "fixed", "if", "in", "include", "not", "null",
            "or", "then", "true", "when");

    /** A field as a worksheet uses it: {@code yr:Order Date:ok}, or {@code none:Region:nk} for the field itself. */
    private static final Pattern INSTANCE = Pattern.compile("([a-z]+):(.+):[noq]k");

    private static final String TABLE_QUALIFIER = "__tableau_internal_object_id__";

    private final Workbook workbook;
    private final WorkbookSource source;
    private final IntConsumer budget;

    /** The budget hears of each name that is written out, since a long one that is used often could fill the heap. */
    public Formulas(Workbook workbook, WorkbookSource source, IntConsumer budget) {
        this.budget = budget;
        this.workbook = workbook;
        this.source = source;
    }

    /** The filters and the row limit that were applied when the extract was made, so that it lacks the other rows. */
    public List<String> extractFilters() {
        XmlElement extract = source.element().first("extract");
        List<String> filters =
                new ArrayList<>(extract.all("filter").stream().map(this::filter).toList());
        String count = extract.attribute("count");
        if (!count.isEmpty() && !count.startsWith("-")) {
            filters.add("at most " + count + " " + extract.attribute("units"));
        }
        return filters;
    }

    /** The filters that Tableau applies to each query, and that the driver does not. */
    public List<String> sourceFilters() {
        return source.element().all("filter").stream().map(this::filter).toList();
    }

    String withCaptions(String formula) {
        Matcher token = TOKEN.matcher(formula);
        return token.replaceAll(match -> Matcher.quoteReplacement(charged(replacement(token))));
    }

    /** A tree of {@code expression}s, whose leaves are formulas. */
    String condition(XmlElement expression) {
        String operator = expression.attribute("op");
        List<String> operands =
                expression.all("expression").stream().map(this::condition).toList();
        return switch (operands.size()) {
            case 0 -> withCaptions(operator);
            case 1 -> operator + "(" + operands.get(0) + ")";
            default ->
                operator.equals("OR")
                        ? "(" + String.join(" OR ", operands) + ")"
                        : String.join(" " + operator + " ", operands);
        };
    }

    /** A group, as the CASE that it stands for. */
    String group(XmlElement calculation) {
        String field = withCaptions(calculation.attribute("column"));
        StringBuilder text = new StringBuilder("CASE ").append(field);
        for (XmlElement bin : calculation.all("bin")) {
            for (XmlElement value : bin.all("value")) {
                text.append(" WHEN ").append(value.text()).append(" THEN ").append(charged(bin.attribute("value")));
            }
        }
        String other = calculation.attribute("default");
        return text.append(" ELSE ")
                .append(other.isEmpty() ? field : other)
                .append(" END")
                .toString();
    }

    String bins(XmlElement calculation) {
        return withCaptions(calculation.attribute("formula")) + " in bins of "
                + withCaptions(calculation.attribute("size-parameter", "size"));
    }

    /** The members of a set or of a filter, from a tree of {@code groupfilter}s. */
    String members(XmlElement selection) {
        List<String> operands =
                selection.all("groupfilter").stream().map(this::members).toList();
        String field = withCaptions(selection.attribute("level"));
        String function = selection.attribute("function");
        return switch (function) {
            case "member" -> field + " = " + withCaptions(selection.attribute("member"));
            case "level-members" -> "all " + field;
            case "range" -> range(field, selection.attribute("from"), selection.attribute("to"));
            case "union" -> "(" + String.join(" OR ", operands) + ")";
            case "intersection", "crossjoin" -> "(" + String.join(" AND ", operands) + ")";
            case "except" -> "(" + String.join(" except ", operands) + ")";
            case "filter" -> String.join(", ", operands) + " where " + withCaptions(selection.attribute("expression"));
            case "order" ->
                String.join(", ", operands) + " by " + withCaptions(selection.attribute("expression")) + " "
                        + selection.attribute("direction");
            case "end" ->
                selection.attribute("end") + " " + withCaptions(selection.attribute("count")) + " of "
                        + String.join(", ", operands);
            case "reference" -> withCaptions(selection.attribute("field"));
            default -> function + "(" + String.join(", ", operands) + ")";
        };
    }

    private String charged(String text) {
        budget.accept(text.length());
        return text;
    }

    private String filter(XmlElement filter) {
        String field = withCaptions(filter.attribute("column"));
        return switch (filter.attribute("class")) {
            case "categorical" ->
                filter.all("groupfilter").isEmpty() ? "all " + field : members(filter.first("groupfilter"));
            case "relative-date" ->
                field + " from " + filter.attribute("period-type", "period-type-v2") + " "
                        + filter.attribute("first-period") + " to " + filter.attribute("last-period")
                        + ", counted from the present one";
            default ->
                switch (filter.attribute("included-values")) {
                    case "null" -> "ISNULL(" + field + ")";
                    case "non-null" -> "NOT ISNULL(" + field + ")";
                    case "in-range-or-null" -> "(" + range(field, filter) + " OR ISNULL(" + field + "))";
                    default -> range(field, filter);
                };
        };
    }

    private static String range(String field, XmlElement filter) {
        return range(field, filter.first("min").text(), filter.first("max").text());
    }

    private static String range(String field, String lowest, String highest) {
        List<String> bounds = new ArrayList<>();
        if (!lowest.isEmpty()) {
            bounds.add(field + " >= " + lowest);
        }
        if (!highest.isEmpty()) {
            bounds.add(field + " <= " + highest);
        }
        return bounds.isEmpty() ? "all " + field : String.join(" AND ", bounds);
    }

    private String replacement(Matcher token) {
        String word = token.group("word");
        if (token.group("reference") != null) {
            return reference(Brackets.parts(token.group()));
        }
        // A field whose name is one word needs no brackets.
        boolean isRenamedField = word != null
                && token.group("call") == null
                && !KEYWORDS.contains(Ascii.toLowerCase(word))
                && !source.caption(word).equals(word);
        return isRenamedField ? field(source, token.group()) : token.group();
    }

    /** A field or table of this source, or {@code [source].[field]} for one of another, such as a parameter. */
    private String reference(List<String> parts) {
        return local(source, parts)
                .or(() -> workbook.source(parts.get(0))
                        .flatMap(other -> local(other, parts.subList(1, parts.size()))
                                .map(field -> Brackets.quote(other.name()) + "." + field)))
                .orElseGet(() -> parts.stream().map(Brackets::quote).collect(Collectors.joining(".")));
    }

    private static Optional<String> local(WorkbookSource owner, List<String> parts) {
        if (parts.size() == 1) {
            return Optional.of(field(owner, parts.get(0)));
        }
        return parts.size() == 2 && parts.get(0).equals(TABLE_QUALIFIER)
                ? Optional.of(instance(parts.get(1), owner::tableCaption))
                : Optional.empty();
    }

    private static String field(WorkbookSource owner, String name) {
        return owner.declares(name) ? Brackets.quote(owner.caption(name)) : instance(name, owner::caption);
    }

    private static String instance(String name, UnaryOperator<String> caption) {
        Matcher instance = INSTANCE.matcher(name);
        if (!instance.matches()) {
            return Brackets.quote(caption.apply(name));
        }
        String field = Brackets.quote(caption.apply(instance.group(2)));
        String function = instance.group(1);
        return function.equals("none") || function.equals("usr")
                ? field
                : Ascii.toUpperCase(function) + "(" + field + ")";
    }
}
