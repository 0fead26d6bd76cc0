package org.legacyfmt.sql.syntax;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** A query as Calcite parsed it, with what the user wrote at each of its positions. Immutable. */
public final class ParsedStatement {
    /** What a statement asks for. */
    public enum Request {
        ROWS,
        /** EXPLAIN. */
        PLAN,
        /** DESCRIBE. */
        COLUMNS
    }

    private final String sql;
    private final Request request;
    private final SelectItems selectItems;
    private final CalciteText respelled;
    private final SqlNode query;
    private final List<Integer> parameterOffsets = new ArrayList<>();
    private final Set<String> loneArguments = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    public ParsedStatement(String sql) {
        this.sql = sql;
        List<Token> tokens = oneStatement(Lexer.tokenize(sql));
        Token first = tokens.size() > 1 ? tokens.get(0) : Token.NOTHING;
        this.request =
                first.is("EXPLAIN") ? Request.PLAN : first.isAny("DESCRIBE", "DESC") ? Request.COLUMNS : Request.ROWS;
        List<Token> body = body(tokens);
        UnsupportedSyntax.refuseAllButQueries(body);
        survey(body);
        this.selectItems = new SelectItems(sql, body);
        try {
            this.respelled = new CalciteText(Respelling.of(sql, body, false));
            this.query = parse();
        } catch (QueryException e) {
            UnsupportedSyntax.refuseClauses(sql, body);
            throw e;
        }
    }

    /** Needs no more than the tokens, so it also serves a statement that does not parse. */
    public static int countParameters(String sql) {
        return countParameters(Lexer.tokenize(sql));
    }

    public int parameterCount() {
        return parameterOffsets.size();
    }

    /** The number by which the user sets a parameter, from 0. Respelling swaps those of {@code POSITION(? IN ?)}. */
    public int typedIndex(SqlDynamicParam parameter) {
        return Collections.binarySearch(
                parameterOffsets, respelled.parameter(parameter.getIndex()).start());
    }

    public SqlNode query() {
        return query;
    }

    public Request request() {
        return request;
    }

    /** The text of each item of a select list, as the user wrote it. */
    public List<String> selectItems(SqlSelect select) {
        for (Token token : respelled.tokensFrom(select.getParserPosition())) {
            if (token.word().startsWith("SELECT")) {
                return selectItems.after(token);
            }
        }
        return List.of();
    }

    /** Whether a table of this name may be used as a value, as in {@code count(t.*)} and {@code to_json(t)}. */
    public boolean mayUseWholeRow(String alias) {
        return loneArguments.contains(alias);
    }

    /** Says where something is, as the end of a sentence. */
    public String place(SqlParserPos position) {
        return " at "
                + Lexer.place(
                        sql,
                        respelled
                                .tokenAt(position.getLineNum(), position.getColumnNum())
                                .start());
    }

    /** The user's own text at a position. */
    public String text(SqlParserPos position) {
        int start = respelled
                .tokenAt(position.getLineNum(), position.getColumnNum())
                .start();
        int end = respelled
                .tokenAt(position.getEndLineNum(), position.getEndColumnNum())
                .end();
        return sql.substring(start, Math.max(start, end));
    }

    private List<Token> oneStatement(List<Token> tokens) {
        int end = tokens.size();
        while (end > 0 && tokens.get(end - 1).is(";")) {
            end--;
        }
        if (end == 0) {
            throw new QueryException(SqlState.SYNTAX_ERROR, "The statement is empty");
        }
        for (Token token : tokens.subList(0, end)) {
            if (token.is(";")) {
                UnsupportedSyntax.refuseWrites(tokens);
                throw Lexer.syntaxError(sql, token.start(), "send one statement at a time");
            }
        }
        return tokens.subList(0, end);
    }

    /** The query after EXPLAIN or DESCRIBE. */
    private List<Token> body(List<Token> tokens) {
        if (request == Request.ROWS) {
            return tokens;
        }
        Token second = tokens.get(1);
        List<Token> rest =
                tokens.subList(second.is("PLAN") && Token.at(tokens, 2).is("FOR") ? 3 : 1, tokens.size());
        boolean namesTable = request == Request.COLUMNS
                && second.isName()
                && !Keywords.startsQuery(second)
                && !(second.is("TABLE") && rest.size() > 1);
        return namesTable ? concat(List.of(second.keywords("FROM")), rest) : rest;
    }

    private void survey(List<Token> tokens) {
        if (Token.at(tokens, 0).isName()
                && (tokens.size() == 1
                        || tokens.get(1).is("ORDER")
                        || Token.at(tokens, 2).is("*"))) {
            loneArguments.add(tokens.get(0).text());
        }
        for (Token token : tokens) {
            if (token.is("?")) {
                parameterOffsets.add(token.start());
            }
            survey(token.children());
        }
    }

    private static int countParameters(List<Token> tokens) {
        int count = 0;
        for (Token token : tokens) {
            count += token.is("?") ? 1 : countParameters(token.children());
        }
        return count;
    }

    private SqlNode parse() {
        try {
            return Babel.parse(respelled.text());
        } catch (SqlParseException e) {
            if (e.getCause() instanceof VirtualMachineError exhausted) {
                throw exhausted;
            }
            SqlParserPos position = e.getPos();
            if (respelled.text().isEmpty() || position == null) {
                throw new QueryException(SqlState.SYNTAX_ERROR, "The statement is not a query", e);
            }
            throw syntaxError(
                    respelled.tokenAt(position.getLineNum(), position.getColumnNum()), String.valueOf(e.getMessage()));
        }
    }

    private QueryException syntaxError(Token token, String message) {
        String text =
                sql.substring(token.start(), token.end()).lines().findFirst().orElse("");
        if (message.lines().findFirst().orElse("").contains("<EOF>")) {
            return Lexer.syntaxError(sql, token.start(), "the statement ends too soon, after " + text);
        }
        return Lexer.syntaxError(
                sql, token.start(), "cannot read the statement at or just after " + text + adviceAt(token));
    }

    /** For a reserved word where a name could stand: the token at which the parser stopped, or the next. */
    private String adviceAt(Token stop) {
        List<Token> tokens = respelled.tokens();
        int index = tokens.indexOf(stop);
        for (int at = index; at <= index + 1; at++) {
            if (Token.at(tokens, at - 1).isAny("SELECT", ",", "(", "BY", "WHERE", "FROM", "AND", "OR")
                    && Keywords.isReserved(Token.at(tokens, at))) {
                return Keywords.quotingAdvice(tokens.get(at));
            }
        }
        return "";
    }
}
