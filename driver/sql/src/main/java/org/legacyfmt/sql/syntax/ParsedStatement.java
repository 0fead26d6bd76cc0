package org.legacyfmt.sql.syntax;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** A query as Calcite parsed it, with the way back from Calcite's positions to the user's own text. */
public final class ParsedStatement {
    private static final ImmutableSet<String> WRITES = ImmutableSet.of(
            "INSERT",
            "UPDATE",
            "DELETE",
            "MERGE",
            "UPSERT",
            "REPLACE",
            "TRUNCATE",
            "CREATE",
            "ALTER",
            "DROP",
            "GRANT",
            "REVOKE",
            "COMMENT",
            "RENAME",
            "COPY",
            "VACUUM",
            "REINDEX",
            "ATTACH",
            "DETACH",
            "LOCK",
            "CALL");
    private static final ImmutableSet<String> AFTER_SELECT_LIST = ImmutableSet.of(
            "FROM",
            "WHERE",
            "GROUP",
            "HAVING",
            "WINDOW",
            "QUALIFY",
            "ORDER",
            "LIMIT",
            "OFFSET",
            "FETCH",
            "UNION",
            "INTERSECT",
            "EXCEPT");
    private static final SqlParser.Config PARSER = SqlParser.config()
            .withParserFactory(SqlBabelParserImpl.FACTORY)
            .withConformance(SqlConformanceEnum.BABEL)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withIdentifierMaxLength(StatementLimits.MAX_LENGTH);

    private final String sql;
    private final boolean isExplain;
    private final StringBuilder respelled = new StringBuilder();
    private final NavigableMap<Integer, Token> tokenAtOffset = new TreeMap<>();
    private final Map<Integer, List<String>> itemsOfSelectAt = new HashMap<>();
    private final SqlNode query;
    /** Where each {@code ?} is in the user's text, in the order in which Calcite meets them. */
    private final List<Integer> respelledParameters = new ArrayList<>();

    private final List<Integer> typedParameters;

    public ParsedStatement(String sql) {
        this.sql = sql;
        List<Token> tokens = oneStatement(Lexer.tokenize(sql));
        this.isExplain = tokens.get(0).is("EXPLAIN") && tokens.size() > 1;
        int skipped =
                isExplain ? (tokens.get(1).is("PLAN") && Token.at(tokens, 2).is("FOR") ? 3 : 1) : 0;
        List<Token> body = tokens.subList(skipped, tokens.size());
        refuseWrites(body);
        if (Token.at(body, 0).isAny("SHOW", "DESCRIBE", "DESC", "PRAGMA")) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "Only queries can be run; information_schema.tables and information_schema.columns describe a database");
        }
        if (Token.at(body, 0).isAny("BEGIN", "START", "COMMIT", "ROLLBACK", "SET", "USE", "ANALYZE")) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "Only queries can be run: there are no transactions, and SQL changes no setting");
        }
        this.typedParameters = parameterPlaces(body);
        collectSelectItems(body);
        write(Respelling.of(sql, body, false));
        this.query = parse();
    }

    public static int parameterCount(String sql) {
        return parameterPlaces(Lexer.tokenize(sql)).size();
    }

    /** The number by which the user sets a parameter, from 0. Respelling swaps those of {@code POSITION(? IN ?)}. */
    public int typedIndex(SqlDynamicParam parameter) {
        return Collections.binarySearch(typedParameters, respelledParameters.get(parameter.getIndex()));
    }

    public SqlNode query() {
        return query;
    }

    public boolean isExplain() {
        return isExplain;
    }

    /** The text of each item of a select list, as the user wrote it. */
    public List<String> selectItems(SqlSelect select) {
        SqlParserPos position = select.getParserPosition();
        return tokenAtOffset.tailMap(offsetOf(position), true).values().stream()
                .filter(token -> token.is("SELECT"))
                .findFirst()
                .map(token -> itemsOfSelectAt.get(token.start()))
                .orElse(List.of());
    }

    /** Says where something is, as the end of a sentence; empty for what we added ourselves. */
    public String place(SqlParserPos position) {
        return position.getLineNum() <= 0
                ? ""
                : " at " + Lexer.place(sql, tokenAt(position).start());
    }

    /** The user's own text at a position. */
    public String text(SqlParserPos position) {
        Token last = tokenAt(new SqlParserPos(position.getEndLineNum(), position.getEndColumnNum()));
        int start = tokenAt(position).start();
        return position.getLineNum() <= 0 || last.end() <= start ? "A column" : sql.substring(start, last.end());
    }

    private List<Token> oneStatement(List<Token> tokens) {
        int end = tokens.size();
        while (end > 0 && tokens.get(end - 1).is(";")) {
            end--;
        }
        if (end == 0) {
            throw new QueryException(SqlState.SYNTAX_ERROR, "The statement is empty");
        }
        for (int i = 0; i < end; i++) {
            if (tokens.get(i).is(";")) {
                refuseWrites(tokens);
                throw Lexer.syntaxError(sql, tokens.get(i).start(), "send one statement at a time");
            }
        }
        return tokens.subList(0, end);
    }

    private static void refuseWrites(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token previous = Token.at(tokens, i - 1);
            boolean startsStatement = i == 0 || previous.is(";") || (previous.is("(") && endsWithClause(tokens, i));
            if ((startsStatement && WRITES.contains(token.word()))
                    || (token.is("INTO") && Keywords.isKeyword(tokens, i, false))) {
                throw new QueryException(SqlState.READ_ONLY, "legacyfmt is read-only: only queries can be run");
            }
        }
    }

    private static boolean endsWithClause(List<Token> tokens, int index) {
        return tokens.get(0).is("WITH") && Token.at(tokens, index - 2).is("AS");
    }

    private void collectSelectItems(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            collectSelectItems(tokens.get(i).children());
            if (tokens.get(i).is("SELECT")) {
                int first = i + (Token.at(tokens, i + 1).isAny("DISTINCT", "ALL") ? 2 : 1);
                itemsOfSelectAt.put(
                        tokens.get(i).start(),
                        items(tokens, Token.at(tokens, first).is("ON") ? first + 2 : first));
            }
        }
    }

    private List<String> items(List<Token> tokens, int first) {
        List<String> items = new ArrayList<>();
        int start = first;
        for (int i = first; i <= tokens.size(); i++) {
            boolean isLast = i == tokens.size()
                    || (AFTER_SELECT_LIST.contains(tokens.get(i).word())
                            && Keywords.isKeyword(tokens, i, false)
                            && !tokens.get(i - 1).isAny("DISTINCT", "WITHIN"));
            if ((isLast || tokens.get(i).is(",")) && i > start) {
                StatementLimits.checkRoomAfter(items.size());
                items.add(sql.substring(
                        tokens.get(start).start(), tokens.get(i - 1).end()));
                start = i + 1;
            }
            if (isLast) {
                break;
            }
        }
        return items;
    }

    private void write(List<Token> tokens) {
        for (Token token : tokens) {
            tokenAtOffset.put(respelled.length(), token);
            if (token.is("?")) {
                respelledParameters.add(token.start());
            }
            respelled.append(
                    switch (token.type()) {
                        case QUOTED_NAME -> quoted(token.text());
                        case STRING -> "'" + token.text().replace("'", "''") + "'";
                        case BINARY -> "X'" + token.text().replace("'", "''") + "'";
                        default -> token.text();
                    });
            respelled.append(' ');
            if (token.type() == TokenType.GROUP) {
                write(token.children());
                String closer = Lexer.closerOf(token.text());
                tokenAtOffset.put(
                        respelled.length(),
                        new Token(TokenType.SYMBOL, closer, token.end() - 1, token.end(), List.of()));
                respelled.append(closer).append(' ');
            }
        }
    }

    /** Calcite takes a line break in a name only as a Unicode escape. */
    private static String quoted(String name) {
        String plain = '"' + name.replace("\"", "\"\"") + '"';
        return name.contains("\n") || name.contains("\r")
                ? "U&" + plain.replace("\\", "\\\\").replace("\n", "\\000A").replace("\r", "\\000D")
                : plain;
    }

    private SqlNode parse() {
        try {
            return SqlParser.create(respelled.toString(), PARSER).parseStmt();
        } catch (SqlParseException e) {
            if (e.getCause() instanceof VirtualMachineError exhausted) {
                throw exhausted;
            }
            if (tokenAtOffset.isEmpty() || e.getPos() == null) {
                throw new QueryException(SqlState.SYNTAX_ERROR, "The statement is not a query", e);
            }
            throw syntaxError(tokenAt(e.getPos()), String.valueOf(e.getMessage()));
        }
    }

    private QueryException syntaxError(Token token, String message) {
        String firstLine = message.lines().findFirst().orElse("");
        String text =
                sql.substring(token.start(), token.end()).lines().findFirst().orElse("");
        if (firstLine.contains("<EOF>")) {
            return Lexer.syntaxError(sql, token.start(), "the statement ends too soon, after " + text);
        }
        String advice = reservedName(token)
                .map(word -> "; as a name, " + word + " needs \"double quotes\"")
                .orElse("");
        return Lexer.syntaxError(sql, token.start(), "cannot read the statement at or just after " + text + advice);
    }

    /** A reserved word where a name could stand: the token at which the parser stopped, or the next. */
    private Optional<String> reservedName(Token stop) {
        List<Token> tokens = List.copyOf(tokenAtOffset.values());
        int index = tokens.indexOf(stop);
        return IntStream.of(index, index + 1)
                .filter(at -> Token.at(tokens, at - 1).isAny("SELECT", ",", "(", "BY", "WHERE", "FROM", "AND", "OR"))
                .mapToObj(at -> Token.at(tokens, at).word())
                .filter(Keywords.RESERVED::contains)
                .findFirst();
    }

    private Token tokenAt(SqlParserPos position) {
        Map.Entry<Integer, Token> entry = tokenAtOffset.floorEntry(offsetOf(position));
        return entry == null ? Token.NOTHING : entry.getValue();
    }

    private int offsetOf(SqlParserPos position) {
        return position.getLineNum() <= 1
                ? position.getColumnNum() - 1
                : SqlParserUtil.lineColToIndex(respelled.toString(), position.getLineNum(), position.getColumnNum());
    }

    private static List<Integer> parameterPlaces(List<Token> tokens) {
        return flatten(tokens).filter(token -> token.is("?")).map(Token::start).toList();
    }

    private static Stream<Token> flatten(List<Token> tokens) {
        return tokens.stream()
                .flatMap(token -> token.type() == TokenType.GROUP ? flatten(token.children()) : Stream.of(token));
    }
}
