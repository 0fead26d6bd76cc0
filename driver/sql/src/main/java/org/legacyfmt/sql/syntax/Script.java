package org.legacyfmt.sql.syntax;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;

/** Splits a text of several statements at its semicolons. */
public final class Script {
    private record Span(int start, int end) {}

    private Script() {}

    /** Each statement is indented to its place in the script, so that errors give the script's lines and columns. */
    public static List<String> statements(String script) {
        List<Token> tokens = Lexer.tokenize(script);
        List<Span> spans = new ArrayList<>();
        int first = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).is(";")) {
                if (i > first) {
                    spans.add(new Span(
                            tokens.get(first).start(), tokens.get(i - 1).end()));
                }
                first = i + 1;
            }
        }
        return Lists.transform(spans, span -> inPlace(script, span));
    }

    private static String inPlace(String script, Span span) {
        String before = script.substring(0, span.start());
        long lines = before.chars().filter(character -> character == '\n').count();
        return "\n".repeat(Math.toIntExact(lines))
                + " ".repeat(before.length() - before.lastIndexOf('\n') - 1)
                + script.substring(span.start(), span.end());
    }
}
