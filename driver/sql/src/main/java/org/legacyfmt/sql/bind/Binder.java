package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.sql.Namespace;
import org.legacyfmt.sql.syntax.ParsedStatement;

/** Binds one statement, and holds what its parts share. */
public final class Binder {
    /** Each use of a WITH query counts anew, so a short statement can name very many. */
    private static final int MAX_SOURCES = 10_000;

    /** Likewise, an alias or the subject of a CASE counts at each use. */
    private static final int MAX_TERMS = 1_000_000;

    private static final Pattern UNGROUPED = Pattern.compile("Expression '.*' is not being grouped");

    private final ParsedStatement statement;
    private final Namespace namespace;
    private final Vocabulary vocabulary;
    private final Cancellation cancellation;
    private final OpaqueOperators operators = new OpaqueOperators();
    private final Captures captures = new Captures(operators);
    private final Converter converter;
    private final Map<List<String>, TableUse> tables = new LinkedHashMap<>();
    private final Map<RelDigest, RelNode> subQueries = new HashMap<>();
    private int aliases;
    private int terms;

    private Binder(ParsedStatement statement, Namespace namespace, Vocabulary vocabulary, Cancellation cancellation) {
        this.statement = statement;
        this.namespace = namespace;
        this.vocabulary = vocabulary;
        this.cancellation = cancellation;
        this.converter = new Converter(cancellation);
    }

    public static BoundQuery bind(String sql, Namespace namespace, Vocabulary vocabulary, Cancellation cancellation) {
        try {
            return new Binder(new ParsedStatement(sql), namespace, vocabulary, cancellation).bind();
        } finally {
            // Calcite leaves this on the host's thread, where it would keep our class loader alive.
            RelMetadataQueryBase.THREAD_PROVIDERS.remove();
        }
    }

    private BoundQuery bind() {
        Relation query = new Queries(this, NameScope.EMPTY).rewrite(statement.query());
        RelRoot root = convert(query);
        List<BoundQuery.Output> outputs = new ArrayList<>();
        for (Relation.Heading column : query.columns()) {
            boolean nullable = root.rel
                    .getRowType()
                    .getFieldList()
                    .get(outputs.size())
                    .getType()
                    .isNullable();
            outputs.add(new BoundQuery.Output(column.label(), nullable, column.origin()));
        }
        return new BoundQuery(root.rel, outputs, List.copyOf(tables.values()), statement.isExplain());
    }

    /** Equal sub-queries get the same tree, by which GROUP BY and DISTINCT know them as equal. */
    RelNode convertSubQuery(Relation query) {
        RelNode converted = convert(query).project();
        return subQueries.computeIfAbsent(converted.getRelDigest(), digest -> converted);
    }

    private RelRoot convert(Relation query) {
        try {
            return converter.convert(query.node());
        } catch (CalciteContextException e) {
            throw explain(e);
        }
    }

    TableUse table(List<String> typedName) {
        return tables.computeIfAbsent(typedName, name -> {
            TableUse table = new TableUse(tables.size(), name, namespace.resolve(name));
            converter.register(table);
            return table;
        });
    }

    /** Whether a stored column has a collation, or for a computed one, whether any that it could come from has. */
    boolean mayBeCollated(List<String> origin) {
        return tables.values().stream()
                .flatMap(TableUse::collatedColumns)
                .anyMatch(column -> origin.isEmpty() || column.equals(origin));
    }

    /** A name for Calcite that no other table or query of the statement has. */
    SqlIdentifier newAlias() {
        if (++aliases > MAX_SOURCES) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "The statement reads from more than " + MAX_SOURCES + " tables and queries");
        }
        return new SqlIdentifier("$" + aliases, SqlParserPos.ZERO);
    }

    SqlCall call(Meaning meaning, SqlParserPos position, List<SqlNode> operands) {
        countTerm();
        return operators.call(meaning, position, operands);
    }

    /** Notes one more use of a rewritten expression. */
    SqlNode reuse(SqlNode value) {
        countTerm();
        if (value instanceof SqlCall call) {
            call.getOperandList().forEach(this::reuse);
        }
        return value;
    }

    SqlCall call(String function, SqlParserPos position, List<SqlNode> operands) {
        return call(new Meaning.Function(function), position, operands);
    }

    SqlCall constant(Constant value) {
        return call(new Meaning.Literal(value), SqlParserPos.ZERO, List.of());
    }

    SqlCall condition(SqlNode test) {
        return call(Meaning.Marker.CONDITION, test.getParserPosition(), List.of(test));
    }

    QueryException error(SqlState state, String message, SqlNode node) {
        return new QueryException(state, message + place(node));
    }

    String place(SqlNode node) {
        return statement.place(node.getParserPosition());
    }

    ParsedStatement statement() {
        return statement;
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    Captures captures() {
        return captures;
    }

    private void countTerm() {
        cancellation.check();
        if (++terms > MAX_TERMS) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "The statement expands to more than " + MAX_TERMS + " terms");
        }
    }

    /** Calcite names a column by our alias for it, so the user's own text takes its place. */
    private QueryException explain(CalciteContextException failure) {
        String message = String.valueOf(requireNonNull(failure.getCause()).getMessage());
        SqlParserPos position = new SqlParserPos(
                failure.getPosLine(), failure.getPosColumn(), failure.getEndPosLine(), failure.getEndPosColumn());
        if (UNGROUPED.matcher(message).matches()) {
            message = statement.text(position) + " must be in GROUP BY or inside an aggregate";
        }
        return new QueryException(SqlState.INVALID_QUERY, message + statement.place(position), failure);
    }
}
