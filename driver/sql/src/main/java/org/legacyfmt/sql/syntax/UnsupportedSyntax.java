package org.legacyfmt.sql.syntax;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Recognises SQL that is valid elsewhere, so that its refusal names the cause and is not called a syntax error. */
final class UnsupportedSyntax {
    private static final ImmutableSet<String> WRITES = ImmutableSet.copyOf(Splitter.on(' ')
            .split("INSERT UPDATE DELETE MERGE UPSERT REPLACE TRUNCATE CREATE ALTER DROP GRANT REVOKE COMMENT RENAME"
                    + " COPY VACUUM REINDEX ATTACH DETACH LOCK CALL"));

    private static final TokenPatterns CLAUSES = new TokenPatterns(
            "FOR UPDATE, FOR SHARE, FOR NO KEY UPDATE, FOR KEY SHARE, ROWS FROM (, SEARCH DEPTH FIRST",
            "SEARCH BREADTH FIRST, CYCLE _ SET, MATCH_RECOGNIZE (, USING SAMPLE, POSITIONAL JOIN, AT LOCAL, IS JSON",
            "IS NOT JSON, IS NORMALIZED, IS NOT NORMALIZED, IS DOCUMENT, IS NOT DOCUMENT, OPERATOR (, VARIADIC _",
            "PIVOT _ ON, UNPIVOT _ ON, FROM ONLY _, UESCAPE ', * RENAME (, LIMIT _ PERCENT");

    private UnsupportedSyntax() {}

    static void refuseAllButQueries(List<Token> statement) {
        refuseWrites(statement);
        Token first = Token.at(statement, 0);
        if (first.isAny("SHOW", "PRAGMA", "SUMMARIZE")) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "Only queries can be run; information_schema.tables and information_schema.columns describe a database");
        }
        if (first.isAny("BEGIN", "START", "COMMIT", "ROLLBACK", "SET", "USE", "ANALYZE")) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "Only queries can be run: there are no transactions, and SQL changes no setting");
        }
    }

    static void refuseWrites(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token previous = Token.at(tokens, i - 1);
            boolean followsWith = tokens.get(0).is("WITH")
                    && previous.is("(")
                    && Token.at(tokens, i - 2).is("AS");
            if (((i == 0 || previous.is(";") || followsWith) && WRITES.contains(token.word()))
                    || (token.is("INTO") && Keywords.isKeyword(tokens, i, false))) {
                throw new QueryException(SqlState.READ_ONLY, "legacyfmt is read-only: only queries can be run");
            }
        }
    }

    /** For a statement that did not parse. */
    static void refuseClauses(String sql, List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            Optional<String> phrase = CLAUSES.around(tokens, i);
            if (phrase.isPresent()) {
                throw new QueryException(
                        SqlState.NOT_SUPPORTED,
                        phrase.get() + " is not supported, at "
                                + Lexer.place(sql, tokens.get(i).start()));
            }
            refuseClauses(sql, tokens.get(i).children());
        }
    }
}
