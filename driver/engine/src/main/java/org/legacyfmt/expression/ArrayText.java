package org.legacyfmt.expression;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/** Reads arrays: PostgreSQL's {@code {1,"a b",NULL}}, and {@code [1,"a b",null]} as JDBC shows them. */
final class ArrayText {
    private static final int MAX_DEPTH = 32;

    private final String text;
    private int position;

    private ArrayText(String text) {
        this.text = text;
    }

    /**
     * The elements are read as {@link TextValues#parseLike} reads them. Throws {@code IllegalArgumentException} at bad
     * syntax.
     */
    static Constant parse(String text, DataType element) {
        ArrayText parser = new ArrayText(text);
        Constant array = parser.array(element, 1);
        checkArgument(parser.position == text.length());
        return array;
    }

    private Constant array(DataType like, int depth) {
        char open = next();
        checkArgument((open == '{' || open == '[') && depth <= MAX_DEPTH);
        char close = open == '{' ? '}' : ']';
        List<Expression> items = new ArrayList<>();
        while (peek() != close) {
            checkArgument(items.isEmpty() || next() == ',');
            boolean isNested = peek() == open && like.kind() != Kind.JSON;
            items.add(
                    isNested
                            ? array(like.kind() == Kind.ARRAY ? like.element() : like, depth + 1)
                            : element(like, close));
            ValueLimits.checkElements(items.size());
        }
        position++;
        return Constant.array(items, like);
    }

    private Constant element(DataType like, char close) {
        boolean isQuoted = peek() == '"' || (close == ']' && peek() == '\'');
        String item = isQuoted ? quoted(close == ']') : bare(close);
        return !isQuoted && Ascii.equalsIgnoreCase(item, "null") ? Constant.NULL : TextValues.parseLike(item, like);
    }

    private String quoted(boolean isJson) {
        int start = position;
        char quote = take();
        StringBuilder item = new StringBuilder();
        for (char character = take(); character != quote; character = take()) {
            item.append(character == '\\' ? take() : character);
        }
        return isJson && quote == '"' ? JsonSyntax.unquote(text.substring(start, position)) : item.toString();
    }

    private String bare(char close) {
        StringBuilder item = new StringBuilder();
        for (char character = take(); character != ',' && character != close; character = take()) {
            checkArgument(character != '"' && character != '{');
            item.append(character == '\\' ? take() : character);
        }
        position--;
        checkArgument(!item.isEmpty());
        return item.toString().stripTrailing();
    }

    /** The next character that is not white space. */
    private char next() {
        char character = take();
        while (Character.isWhitespace(character)) {
            character = take();
        }
        return character;
    }

    private char peek() {
        char character = next();
        position--;
        return character;
    }

    private char take() {
        checkArgument(position < text.length());
        return text.charAt(position++);
    }
}
