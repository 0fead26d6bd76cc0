package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.legacyfmt.error.SqlState;

/** Rewrites the tables, queries and functions of a FROM clause. */
record Sources(Binder binder, NameScope scope) {
    private static final String NUMBERED = "$numbered_";

    static From of(Binder binder, Relation relation, String alias, List<String> table) {
        SqlIdentifier unique = binder.newAlias();
        List<Field> fields = new ArrayList<>();
        for (Relation.Heading column : relation.columns()) {
            List<String> path = List.of(unique.getSimple(), Field.positional(fields.size()));
            fields.add(new Field(
                    column.label(), position -> new SqlIdentifier(path, position), column.origin(), column.hidden()));
        }
        List<SqlNode> naming = new ArrayList<>(List.of(relation.node(), unique));
        if (fields.size() == 1 && relation.node().getKind() == SqlKind.VALUES) {
            // Calcite would name a lone column after the alias.
            naming.add(new SqlIdentifier(Field.positional(0), ZERO));
        }
        return new From(
                SqlStdOperatorTable.AS.createCall(ZERO, naming),
                List.of(new From.Source(alias, table, fields)),
                fields);
    }

    /** Whether a source may refer to those before it. */
    static boolean seesLeft(SqlNode from) {
        SqlKind kind = SqlUtil.stripAs(from).getKind();
        return kind == SqlKind.LATERAL || kind == SqlKind.COLLECTION_TABLE;
    }

    From rewrite(SqlNode from) {
        if (from instanceof SqlJoin join) {
            return new JoinRewriter(binder, scope).rewrite(join);
        }
        SqlNode source = withoutLateral(SqlUtil.stripAs(withoutLateral(from)));
        List<String> naming = withoutLateral(from) instanceof SqlCall call && call.getKind() == SqlKind.AS
                ? SqlIdentifier.simpleNames(call.getOperandList().subList(1, call.operandCount()))
                : List.of();
        String alias = naming.isEmpty() ? ownName(source) : naming.get(0);
        Relation relation =
                relation(source, alias).renamed(alias, naming.stream().skip(1).toList());
        boolean keepsItsName = naming.isEmpty()
                && source instanceof SqlIdentifier name
                && commonTable(name).isEmpty();
        return of(
                binder,
                relation,
                alias,
                keepsItsName ? binder.table(((SqlIdentifier) source).names).qualifiedName() : List.of());
    }

    private Relation relation(SqlNode source, String alias) {
        if (source instanceof SqlIdentifier name) {
            return commonTable(name)
                    .map(table -> table.use().get())
                    .orElseGet(() -> binder.table(name.names).asRelation(name.getParserPosition()));
        }
        if (source.getKind() == SqlKind.COLLECTION_TABLE) {
            return elements(((SqlCall) source).operand(0), alias);
        }
        return new Queries(binder, scope).rewrite(source);
    }

    private Optional<NameScope.CommonTable> commonTable(SqlIdentifier name) {
        return name.isSimple() ? scope.commonTable(name.getSimple()) : Optional.empty();
    }

    /** A function in FROM gives the elements of the array that is its value, or for UNNEST of its arguments. */
    private Relation elements(SqlCall function, String alias) {
        String name = plainName(function);
        ExpressionRewriter expressions = ExpressionRewriter.of(binder, scope);
        List<SqlNode> arguments = expressions.rewriteAll(function.getOperandList());
        List<SqlNode> arrays =
                name.equals("unnest") ? arguments : List.of(expressions.function(name, function, arguments));
        if (arrays.isEmpty()) {
            throw binder.error(SqlState.INVALID_QUERY, "UNNEST needs an array", function);
        }
        List<SqlNode> columns = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (SqlNode array : arrays) {
            labels.add(columns.isEmpty() ? alias : alias + "_" + columns.size());
            columns.add(binder.call(Meaning.Marker.UNNEST, ZERO, List.of(array)));
        }
        if (ExpressionRewriter.nameOf(function).startsWith(NUMBERED)) {
            labels.add("ordinality");
            columns.add(binder.call(Meaning.Marker.ORDINALITY, ZERO, List.of()));
        }
        return new Relation(Selects.of(columns, null), Relation.computed(labels));
    }

    private static String ownName(SqlNode source) {
        if (source instanceof SqlIdentifier name) {
            return Util.last(name.names);
        }
        return source.getKind() == SqlKind.COLLECTION_TABLE ? plainName(((SqlCall) source).operand(0)) : "";
    }

    private static String plainName(SqlCall function) {
        return ExpressionRewriter.nameOf(function).replace(NUMBERED, "");
    }

    private static SqlNode withoutLateral(SqlNode from) {
        return from.getKind() == SqlKind.LATERAL ? ((SqlCall) from).operand(0) : from;
    }
}
