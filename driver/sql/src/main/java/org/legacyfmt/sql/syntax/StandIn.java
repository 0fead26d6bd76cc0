package org.legacyfmt.sql.syntax;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The names under which syntax that Calcite's grammar lacks passes through its parser. Each begins with a NUL, which the
 * lexer refuses in a name, so no user can write one.
 */
public enum StandIn {
    /** {@code CAST(value, 'type')}. */
    CAST,
    /** {@code TRY_CAST(value, 'type')}. */
    TRY_CAST,
    /** {@code INTERVAL(value, 'units')}. */
    INTERVAL,
    /** {@code OPERATOR('name', operands)}, for a prefix operator or a function that has no name in SQL. */
    OPERATOR,
    /** {@code x[POSTFIX('name', operands)]}, for an operator that binds as tightly as a subscript. */
    POSTFIX,
    /** {@code x LIKE ANY(patterns)}. */
    ANY,
    /** {@code x LIKE ALL(patterns)}, and without operands the key of GROUP BY ALL and ORDER BY ALL. */
    ALL,
    /** {@code SELECT DISTINCT_ON(keys), items}. */
    DISTINCT_ON,
    /** The only item of an empty select list. */
    NO_COLUMNS,
    /** The table of a SELECT without FROM. */
    NO_FROM,
    /** {@code TABLE(WITH_ORDINALITY(call))}. */
    WITH_ORDINALITY,
    /** {@code a UNION SELECT BY_NAME() UNION b}. */
    BY_NAME,
    /** {@code ORDER BY keys, LIMIT(count)}, since the grammar's own row limits take no expression. */
    LIMIT,
    /** As {@link #LIMIT}, for FETCH FIRST ... WITH TIES. */
    WITH_TIES,
    /** As {@link #LIMIT}. */
    OFFSET,
    /** An unused WITH query before a query that starts with a bracket, which would otherwise pass for a table. */
    QUERY,
    /** An unused WITH query inside one that has this hint. */
    MATERIALIZED,
    /** As {@link #MATERIALIZED}. */
    NOT_MATERIALIZED;

    static final String PREFIX = "\0";

    /** The stand-in that a node calls or names, if any. */
    public static @Nullable StandIn of(SqlNode node) {
        String name = node instanceof SqlIdentifier identifier
                ? identifier.names.get(0)
                : node instanceof SqlCall call ? call.getOperator().getName() : "";
        return name.startsWith(PREFIX) ? valueOf(name.substring(PREFIX.length())) : null;
    }

    Token name(Token place) {
        return place.as(TokenType.QUOTED_NAME, PREFIX + name());
    }

    List<Token> call(Token place, List<Token> arguments) {
        return List.of(name(place), place.group("(", arguments));
    }

    /** A call whose first operand names an operator. */
    List<Token> call(Token place, String operator, List<Token> operands) {
        List<Token> name = List.of(place.as(TokenType.STRING, operator));
        return call(place, operands.isEmpty() ? name : place.joined(List.of(name, operands)));
    }

    /** A query in brackets, marked by an unused WITH query of this name. */
    Token marking(Token group, List<Token> query) {
        return group.group(
                "(", concat(List.of(group.keywords("WITH"), name(group), group.keywords("AS (VALUES 1)")), query));
    }
}
