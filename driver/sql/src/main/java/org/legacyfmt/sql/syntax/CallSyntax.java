package org.legacyfmt.sql.syntax;

import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.legacyfmt.function.TypeName;
import org.legacyfmt.function.scalar.Functions;

/** Respells one call. Those that have keywords among their arguments, such as EXTRACT, get commas instead. */
final class CallSyntax {
    private final String sql;
    private final Token name;
    private final List<Token> arguments;

    CallSyntax(String sql, Token name, Token arguments) {
        this.sql = sql;
        this.name = new Token(name.type(), name.text(), name.start(), arguments.end(), List.of());
        this.arguments = arguments.children();
    }

    static List<Token> call(Token place, String function, List<Token> arguments) {
        return List.of(place.as(TokenType.QUOTED_NAME, function), place.group("(", arguments));
    }

    /** A type's tokens as a string: {@code 'decimal ( 4 , 2 )'}. */
    static Token typeName(List<Token> tokens) {
        return tokens.get(0).as(TokenType.STRING, new TypeName(Ascii.toLowerCase(spell(tokens))).canonical());
    }

    List<Token> respell() {
        int from = find("FROM");
        return switch (name.word()) {
            case "CAST" -> cast(StandIn.CAST, "AS");
            case "CONVERT" -> cast(StandIn.CAST, ",");
            case "TRY_CAST" -> cast(StandIn.TRY_CAST, "AS");
            case "EXTRACT" -> from == 1 ? withUnitFirst("date_part") : plain();
            case "TIMESTAMPADD", "TIMESTAMPDIFF", "DATEADD", "DATEDIFF", "DATEPART" ->
                Token.at(arguments, 1).is(",") && arguments.get(0).type() == TokenType.WORD
                        ? withUnitFirst(name.text())
                        : plain();
            case "FLOOR" -> toUnit("date_trunc");
            case "CEIL", "CEILING" -> toUnit("date_ceil");
            case "POSITION" -> position();
            case "SUBSTRING", "OVERLAY" -> withCommas();
            case "TRIM" -> trim(from);
            default ->
                name.type() == TokenType.WORD && name.text().startsWith("$")
                        ? StandIn.OPERATOR.call(name, name.text(), part(0, arguments.size()))
                        : takesLambda() ? withLambda() : plain();
        };
    }

    /** Moves an aggregate's ORDER BY out of its brackets, and its IGNORE NULLS too. */
    private List<Token> plain() {
        int size = arguments.size();
        boolean treatsNulls = Token.at(arguments, size - 1).is("NULLS")
                && Token.at(arguments, size - 2).isAny("IGNORE", "RESPECT");
        int end = treatsNulls ? size - 2 : size;
        int order = find("ORDER");
        boolean isOrdered = order > 0 && Token.at(arguments, order + 1).is("BY") && find("SELECT") < 0;
        List<Token> call = new ArrayList<>(call(name, name.text(), part(0, isOrdered ? order : end)));
        call.addAll(arguments.subList(end, size));
        if (isOrdered) {
            call.add(name.as(TokenType.WORD, "WITHIN GROUP"));
            call.add(name.group("(", part(order, end)));
        }
        return call;
    }

    private boolean takesLambda() {
        return Functions.takesLambda(Ascii.toLowerCase(name.text()));
    }

    /** Here {@code x -> x + 1} is a lambda, as is {@code lambda x: x + 1}; elsewhere the arrow reads JSON. */
    private List<Token> withLambda() {
        int comma = Iterables.indexOf(arguments, token -> token.is(","));
        boolean hasKeyword = Token.at(arguments, comma + 1).is("LAMBDA");
        int arrow = comma
                + 1
                + Iterables.indexOf(
                        arguments.subList(comma + 1, arguments.size()), token -> token.is(hasKeyword ? ":" : "->"));
        if (comma < 0 || arrow < comma + 2) {
            return plain();
        }
        Token parameters = hasKeyword
                ? name.group("(", part(comma + 2, arrow))
                : part(comma + 1, arrow).get(0);
        List<Token> lambda =
                concat(List.of(parameters, name.as(TokenType.SYMBOL, "->")), part(arrow + 1, arguments.size()));
        return join(name.text(), List.of(part(0, comma), lambda));
    }

    private List<Token> cast(StandIn function, String separator) {
        int split = find(separator);
        if (split < 1 || split == arguments.size() - 1) {
            throw Lexer.syntaxError(sql, name.start(), "write CAST(value AS type)");
        }
        Token type = typeName(arguments.subList(split + 1, arguments.size()));
        return function.call(name, name.joined(List.of(part(0, split), List.of(type))));
    }

    private List<Token> withUnitFirst(String function) {
        return join(function, List.of(List.of(unit(0)), part(2, arguments.size())));
    }

    private List<Token> toUnit(String function) {
        int to = arguments.size() - 2;
        return to > 0 && arguments.get(to).is("TO")
                ? join(function, List.of(List.of(unit(to + 1)), part(0, to)))
                : plain();
    }

    private List<Token> position() {
        int in = find("IN");
        return in < 0 ? plain() : join("strpos", List.of(part(in + 1, arguments.size()), part(0, in)));
    }

    private List<Token> withCommas() {
        int from = find("FROM");
        int length = find("FOR");
        if (name.is("SUBSTRING") && length > 0 && length < from) {
            return join(
                    name.text(), List.of(part(0, length), part(from + 1, arguments.size()), part(length + 1, from)));
        }
        List<Token> separated = new ArrayList<>();
        for (Token token : arguments) {
            if (token.is("FOR") && from < 0) {
                separated.addAll(List.of(token.as(TokenType.SYMBOL, ","), token.as(TokenType.NUMBER, "1")));
            }
            separated.add(
                    token.isAny("PLACING", "FROM", "FOR")
                                    || (from < 0 && find("SIMILAR") > 0 && token.isAny("SIMILAR", "ESCAPE"))
                            ? token.as(TokenType.SYMBOL, ",")
                            : token);
        }
        return call(name, name.text(), Respelling.of(sql, separated, false));
    }

    private List<Token> trim(int from) {
        Token side = Token.at(arguments, 0);
        int start = side.isAny("BOTH", "LEADING", "TRAILING") && arguments.size() > 1 ? 1 : 0;
        String function = start == 0 || side.is("BOTH") ? "btrim" : side.is("LEADING") ? "ltrim" : "rtrim";
        if (from <= start) {
            return call(name, function, part(Math.max(start, from + 1), arguments.size()));
        }
        return join(function, List.of(part(from + 1, arguments.size()), part(start, from)));
    }

    private Token unit(int index) {
        return arguments.get(index).as(TokenType.STRING, Ascii.toLowerCase(TypeSyntax.unitName(arguments.get(index))));
    }

    private List<Token> join(String function, List<List<Token>> parts) {
        return call(name, function, name.joined(parts));
    }

    private List<Token> part(int start, int end) {
        return Respelling.of(sql, arguments.subList(start, end), false);
    }

    private int find(String spelling) {
        for (int i = arguments.size() - 1; i >= 0; i--) {
            if (arguments.get(i).is(spelling) && !Token.at(arguments, i - 1).isAny(".", "DISTINCT")) {
                return i;
            }
        }
        return -1;
    }

    private static String spell(List<Token> tokens) {
        return tokens.stream()
                .map(token -> token.type() == TokenType.GROUP
                        ? token.text() + spell(token.children()) + Lexer.closerOf(token.text())
                        : token.text())
                .collect(Collectors.joining(" "));
    }
}
