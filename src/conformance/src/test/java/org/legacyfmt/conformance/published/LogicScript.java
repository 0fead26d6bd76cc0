package org.legacyfmt.conformance.published;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A sql-logic-test script that fills its tables and then only queries them. The records for particular engines are
 * chosen as for PostgreSQL.
 */
final class LogicScript {
    private static final String ENGINE = "postgresql";
    private static final Pattern CREATE = Pattern.compile("CREATE TABLE (\\w+)\\((.*)\\)");
    private static final Pattern INSERT = Pattern.compile("INSERT INTO (\\w+)(?:\\((.*?)\\))? VALUES\\((.*)\\)");
    private static final Pattern COPY = Pattern.compile("INSERT INTO (\\w+) SELECT \\* FROM (\\w+)");
    private static final Pattern INDEX = Pattern.compile("CREATE (UNIQUE )?INDEX .*");
    private static final Splitter ITEMS = Splitter.on(',').trimResults();
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final List<LogicQuery> queries = new ArrayList<>();

    LogicScript(String name) throws IOException {
        String text = Resources.toString(Resources.getResource("test/" + name + ".test"), UTF_8);
        for (String record : Splitter.onPattern("\\r?\\n(\\r?\\n)+").split(text)) {
            read(record.lines().filter(line -> !line.startsWith("#")).toList());
        }
    }

    Collection<Table> tables() {
        return tables.values();
    }

    List<LogicQuery> queries() {
        return queries;
    }

    private void read(List<String> record) {
        if (record.isEmpty()) {
            return;
        }
        List<String> head = WORDS.splitToList(record.get(0));
        List<String> body = record.subList(1, record.size());
        switch (head.get(0)) {
            case "skipif", "onlyif" -> {
                if (head.get(1).equals(ENGINE) == head.get(0).equals("onlyif")) {
                    read(body);
                }
            }
            case "statement" -> execute(String.join(" ", body));
            case "query" -> {
                int rule = body.contains("----") ? body.indexOf("----") : body.size();
                queries.add(new LogicQuery(
                        String.join("\n", body.subList(0, rule)),
                        head.get(1),
                        head.size() > 2 ? head.get(2) : "nosort",
                        body.subList(Math.min(rule + 1, body.size()), body.size())));
            }
            case "hash-threshold" -> {}
            default -> throw new IllegalArgumentException("Unknown record: " + record);
        }
    }

    private void execute(String sql) {
        Matcher create = CREATE.matcher(sql);
        Matcher insert = INSERT.matcher(sql);
        Matcher copy = COPY.matcher(sql);
        if (create.matches()) {
            List<Table.Column> columns = ITEMS.splitToStream(create.group(2))
                    .map(LogicScript::column)
                    .toList();
            tables.put(create.group(1), new Table(create.group(1), columns, new ArrayList<>()));
        } else if (insert.matches()) {
            insert(tables.get(insert.group(1)), insert.group(2), ITEMS.splitToList(insert.group(3)));
        } else if (copy.matches()) {
            tables.get(copy.group(1)).rows().addAll(tables.get(copy.group(2)).rows());
        } else if (!INDEX.matcher(sql).matches()) {
            throw new IllegalArgumentException("Unknown statement: " + sql);
        }
    }

    private static Table.Column column(String declaration) {
        List<String> words = WORDS.splitToList(declaration);
        return new Table.Column(
                words.get(0),
                switch (words.get(1)) {
                    case "INTEGER" -> Table.Type.INTEGER;
                    case "FLOAT" -> Table.Type.FLOAT;
                    default -> Table.Type.TEXT;
                });
    }

    private static void insert(Table table, @Nullable String names, List<String> literals) {
        List<String> order =
                names == null ? table.columns().stream().map(Table.Column::name).toList() : ITEMS.splitToList(names);
        table.rows()
                .add(table.columns().stream()
                        .map(column -> value(column.type(), literals.get(order.indexOf(column.name()))))
                        .toList());
    }

    private static @Nullable Object value(Table.Type type, String literal) {
        if (literal.equals("NULL")) {
            return null;
        }
        return switch (type) {
            case INTEGER -> Integer.valueOf(literal);
            case FLOAT -> Double.valueOf(literal);
            default -> literal.substring(1, literal.length() - 1);
        };
    }
}
