package org.legacyfmt.sql.bind;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.Namespace;
import org.legacyfmt.sql.Query;
import org.legacyfmt.sql.ResultColumn;
import org.legacyfmt.sql.syntax.ParsedStatement;
import org.legacyfmt.sql.syntax.StatementLimits;

/** Binds one run of a statement, and holds what its parts share. */
public final class Binder {
    private final ParsedStatement statement;
    private final Namespace namespace;
    private final Parameters parameters;
    private final Cancellation cancellation;
    private final ExpressionLimits limits;
    private final CommonTables commonTables = new CommonTables(this);
    private final Map<List<String>, NamedTable> tables = new HashMap<>();
    private final Instant start = Instant.now();
    private int sources;

    private Binder(ParsedStatement statement, Namespace namespace, Parameters parameters, Cancellation cancellation) {
        this.statement = statement;
        this.namespace = namespace;
        this.parameters = parameters;
        this.cancellation = cancellation;
        this.limits = new ExpressionLimits(cancellation);
    }

    /** Gives a plan that is not yet optimised. */
    public static Query bind(
            ParsedStatement statement, Namespace namespace, Parameters parameters, Cancellation cancellation) {
        Binder binder = new Binder(statement, namespace, parameters, cancellation);
        Relation query = new QueryBinder(binder, NameScope.outermost()).bind(statement.query());
        if (query.fields().isEmpty()) {
            throw binder.error(SqlState.INVALID_QUERY, "The select list has no columns", statement.query());
        }
        return new Query(
                binder.commonTables.defineAround(query.plan()),
                query.fields().stream()
                        .map(field -> new ResultColumn(field.label(), field.type(), field.nullable(), field.origin()))
                        .toList());
    }

    NamedTable table(List<String> typedName) {
        return tables.computeIfAbsent(typedName, namespace::resolve);
    }

    /** Counts tables and queries to read from, and gives the number so far. */
    int countSources(int more) {
        cancellation.check();
        sources += more;
        if (sources > StatementLimits.MAX_SOURCES) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX,
                    "The statement reads from more than " + StatementLimits.MAX_SOURCES + " tables and queries");
        }
        return sources;
    }

    /** Runs a step that knows nothing of the statement's text, and adds a position to its errors. */
    <T> T at(SqlParserPos position, Supplier<T> step) {
        try {
            return step.get();
        } catch (QueryException e) {
            throw new QueryException(e.state(), e.getMessage() + "," + statement.place(position), e);
        }
    }

    QueryException error(SqlState state, String message, SqlNode node) {
        return error(state, message, node.getParserPosition());
    }

    QueryException error(SqlState state, String message, SqlParserPos position) {
        return new QueryException(state, message + statement.place(position));
    }

    /** The error for a name that is not found, with the nearest of those that exist. */
    QueryException notFound(SqlState state, String message, String name, Collection<String> known, SqlNode node) {
        return new QueryException(
                state, message + statement.place(node.getParserPosition()) + Spelling.suggestion(name, known));
    }

    TypeChecker types() {
        return new TypeChecker(this);
    }

    ParsedStatement statement() {
        return statement;
    }

    Namespace namespace() {
        return namespace;
    }

    Parameters parameters() {
        return parameters;
    }

    ExpressionLimits limits() {
        return limits;
    }

    CommonTables commonTables() {
        return commonTables;
    }

    Instant start() {
        return start;
    }
}
