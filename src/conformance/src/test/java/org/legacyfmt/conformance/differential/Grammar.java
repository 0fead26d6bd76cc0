package org.legacyfmt.conformance.differential;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes random queries from a file of templates.
 *
 * <pre>
 * [int dec]                     the lines below are forms of both rules
 * . &#64;.i                         a leaf, where nesting ends; &#64; is the table in scope
 * {self} + {int}                a hole for the rule being expanded, and one for another
 * {int} / {int} => {1} // {2}   the reference's spelling; a number repeats the text of that hole
 * {T&#64;a} = {T&#64;ab}               T is one of the rules that [T] names, the same in each hole; &#64;ab is table a or b
 * </pre>
 *
 * A rule with leaves is a type of expression. A line that starts with a space continues the one before.
 */
final class Grammar {
    private static final Pattern HOLE = Pattern.compile("\\{(?<rule>\\w+)(@(?<tables>\\w+))?}");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final String DEFAULT_TABLE = "a";

    private final ListMultimap<String, Phrase> forms =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();
    private final ListMultimap<String, Phrase> leaves =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();
    private final Random random;

    Grammar(String resource, long seed) throws IOException {
        this.random = new Random(seed);
        String text = Resources.toString(Resources.getResource(Grammar.class, resource), UTF_8);
        List<String> rules = List.of();
        for (String line : Splitter.on('\n').omitEmptyStrings().split(text.replaceAll("\n +", " "))) {
            if (line.matches("\\[[\\w ]+]")) {
                rules = Splitter.on(' ').splitToList(line.substring(1, line.length() - 1));
            } else if (!line.startsWith("#")) {
                boolean isLeaf = line.startsWith(". ");
                List<String> spellings = Splitter.on(" => ").splitToList(isLeaf ? line.substring(2) : line);
                Phrase form = new Phrase(spellings.get(0), spellings.get(spellings.size() - 1));
                rules.forEach(rule -> (isLeaf ? leaves : forms).put(rule, form));
            }
        }
    }

    /** A phrase whose expressions nest up to the given depth. */
    Phrase generate(String rule, int depth) {
        return expand(rule, DEFAULT_TABLE, depth);
    }

    /** Each form of a rule once, with leaves in its holes. */
    List<Phrase> eachForm(String rule) {
        return forms.get(rule).stream()
                .map(form -> fill(form, rule, DEFAULT_TABLE, 0))
                .toList();
    }

    /** The words on the driver's side of all templates. */
    Set<String> words() {
        return Streams.concat(forms.values().stream(), leaves.values().stream())
                .map(Phrase::ours)
                .flatMap(Splitter.onPattern("\\W+")::splitToStream)
                .collect(Collectors.toSet());
    }

    private Phrase expand(String rule, String tables, int depth) {
        if (!leaves.containsKey(rule)) {
            checkArgument(forms.containsKey(rule), "There is no rule %s", rule);
            return fill(pick(forms.get(rule)), rule, tables, depth);
        }
        return depth <= 0 || !forms.containsKey(rule) || random.nextInt(4) == 0
                ? fill(pick(leaves.get(rule)), rule, tables, 0)
                : fill(pick(forms.get(rule)), rule, tables, depth - 1).bracketed();
    }

    private Phrase fill(Phrase form, String rule, String tables, int depth) {
        String type = pick(forms.get("T")).ours();
        List<Phrase> fillings = new ArrayList<>();
        for (Matcher hole = HOLE.matcher(form.ours()); hole.find(); ) {
            String name = hole.group("rule");
            if (!NUMBER.matcher(name).matches()) {
                String wanted = name.equals("self") ? rule : name.equals("T") ? type : name;
                fillings.add(expand(wanted, hole.group("tables") == null ? tables : hole.group("tables"), depth));
            }
        }
        String table = tables.charAt(random.nextInt(tables.length())) + ".";
        return new Phrase(
                substitute(form.ours().replace("@.", table), fillings, Phrase::ours),
                substitute(form.theirs().replace("@.", table), fillings, Phrase::theirs));
    }

    private static String substitute(String template, List<Phrase> fillings, Function<Phrase, String> side) {
        StringBuilder text = new StringBuilder();
        Matcher hole = HOLE.matcher(template);
        int next = 0;
        while (hole.find()) {
            String name = hole.group("rule");
            int index = NUMBER.matcher(name).matches() ? Integer.parseInt(name) - 1 : next++;
            hole.appendReplacement(text, Matcher.quoteReplacement(side.apply(fillings.get(index))));
        }
        return hole.appendTail(text).toString();
    }

    private Phrase pick(List<Phrase> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
