package org.legacyfmt.sql.optimise;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes queries over {@link RandomTables}. Every sub-query has the tables' columns, so that any can stand anywhere, and
 * no result depends on the order in which rows are found.
 */
final class RandomQueries {
    private static final List<String> COLUMNS = List.of("date", "k", "n", "x", "s", "t");
    private static final String ALL = String.join(", ", COLUMNS);

    private final Random random;
    private int aliases;

    RandomQueries(Random random) {
        this.random = random;
    }

    String next() {
        aliases = 0;
        // Which of two equal values stands for a group is not defined, so 'a' and 'A', and the zeros, print alike.
        String outputs = random.nextBoolean()
                ? "date, k, n, x + 0, lower(s), t"
                : pick(
                        "k, lower(s)",
                        "t, n",
                        "count(*)",
                        "min(date), max(date)",
                        "DISTINCT date",
                        "count(*), sum(n), count(DISTINCT k), max(t)");
        String alias = alias();
        return "SELECT " + outputs + " FROM " + relation(1 + random.nextInt(3)) + " " + alias + where(List.of(alias));
    }

    private String relation(int depth) {
        return depth == 0 ? pick(RandomTables.NAMES) : "(" + query(depth - 1) + ")";
    }

    private String query(int depth) {
        String alias = alias();
        String from = " FROM " + relation(depth) + " " + alias;
        String filtered = from + where(List.of(alias));
        return switch (random.nextInt(13)) {
            case 0 -> "SELECT " + outputs(List.of(alias)) + filtered;
            case 1 -> grouping(filtered);
            case 2 ->
                "SELECT date, k, "
                        + pick("sum(n) OVER (%s)", "rank() OVER (%s ORDER BY n)")
                                .formatted(pick("PARTITION BY k", "PARTITION BY date, s", "PARTITION BY x", ""))
                        + " AS n, x, s, t" + filtered;
            case 3 ->
                "SELECT " + ALL + filtered + pick(" UNION ", " UNION ALL ", " EXCEPT ", " INTERSECT ") + "SELECT " + ALL
                        + " FROM " + relation(depth) + " " + alias();
            case 4 ->
                "SELECT " + ALL + filtered + " ORDER BY " + pick("n DESC, ", "date DESC, ", "s, ", "") + ALL + " LIMIT "
                        + random.nextInt(12) + pick("", " OFFSET 2");
            case 5, 6 ->
                "SELECT " + ALL + from + " WHERE " + subQueryTest(alias, depth) + " AND "
                        + condition(List.of(alias), 1);
            case 7 -> asofJoin(alias, from);
            case 8, 9 -> commaJoin(alias, from);
            default -> joins(alias, from, depth);
        };
    }

    private String grouping(String from) {
        List<String> keys =
                COLUMNS.stream().filter(column -> random.nextInt(3) == 0).toList();
        return COLUMNS.stream()
                        .map(column -> keys.contains(column) ? column : aggregate(column) + " AS " + column)
                        .collect(joining(", ", "SELECT ", from))
                + (keys.isEmpty()
                        ? ""
                        : " GROUP BY " + pick("%s", "%s", "ROLLUP (%s)").formatted(String.join(", ", keys)))
                + pick("", "", " HAVING count(*) > 1");
    }

    private String aggregate(String column) {
        return column.equals("n") ? pick("count(*)", "sum(n)", "count(x)") : pick("min(", "max(") + column + ")";
    }

    private String joins(String first, String from, int depth) {
        List<String> scope = new ArrayList<>(List.of(first));
        StringBuilder joins = new StringBuilder(from);
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            String alias = alias();
            String link = link(pick(scope), alias);
            scope.add(alias);
            joins.append(pick(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "))
                    .append(relation(random.nextInt(depth + 1)) + " " + alias + " ON " + link)
                    .append(random.nextBoolean() ? "" : " AND " + condition(scope, 1));
        }
        return "SELECT " + outputs(scope) + joins + where(scope);
    }

    private String commaJoin(String first, String from) {
        List<String> scope = new ArrayList<>(List.of(first));
        List<String> conditions = new ArrayList<>();
        StringBuilder tables = new StringBuilder(from);
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            String alias = alias();
            conditions.add(link(pick(scope), alias));
            scope.add(alias);
            tables.append(", " + (count == 1 ? relation(0) : "extracts.few") + " " + alias);
        }
        conditions.add(condition(scope, 2));
        conditions.add(link(pick(scope), pick(scope)));
        Collections.shuffle(conditions, random);
        return "SELECT " + outputs(scope) + tables + " WHERE " + String.join(" AND ", conditions);
    }

    /** The right side is a table, whose order breaks ties in the same way under every plan. */
    private String asofJoin(String left, String from) {
        String right = alias();
        List<String> scope = List.of(left, right);
        return "SELECT " + outputs(scope) + from + pick(" ASOF JOIN ", " LEFT ASOF JOIN ") + relation(0) + " " + right
                + pick(" MATCH_CONDITION %1$s.n %3$s %2$s.n", " MATCH_CONDITION %1$s.t %3$s %2$s.t")
                        .formatted(left, right, pick("<", "<=", ">", ">="))
                + " ON %1$s.%3$s = %2$s.%3$s".formatted(left, right, pick("date", "k", "s")) + where(scope);
    }

    private String subQueryTest(String outer, int depth) {
        String inner = alias();
        String from = " FROM " + relation(random.nextInt(depth + 1)) + " " + inner;
        String correlated = from + " WHERE " + link(outer, inner) + pick("", " AND " + condition(List.of(inner), 1));
        String column = "." + pick(COLUMNS);
        return pick(
                pick("", "NOT ") + "EXISTS (SELECT 1" + correlated + ")",
                pick("", "NOT ") + "EXISTS (SELECT 1" + correlated + " AND " + outer + ".n <> " + inner + ".n)",
                outer + column + pick(" IN", " NOT IN") + " (SELECT " + inner + column + from + where(List.of(inner))
                        + ")",
                outer + column + operator() + "(SELECT max(" + inner + column + ")" + pick(from, correlated) + ")",
                outer + ".k" + operator() + "(SELECT count(*)" + correlated + ")");
    }

    private String link(String left, String right) {
        return pick(
                        "%1$s.%3$s = %2$s.%3$s",
                        "%2$s.%3$s = %1$s.%3$s",
                        "%1$s.%3$s IS NOT DISTINCT FROM %2$s.%3$s",
                        "%1$s.k = %2$s.k AND %1$s.%3$s = %2$s.%3$s",
                        pick("%1$s.k = %2$s.n", "%1$s.n + 1 = %2$s.k", "%1$s.x = %2$s.k"),
                        pick(
                                "CAST(%1$s.t AS DATE) = %2$s.date",
                                "(%1$s.k = %2$s.k AND %1$s.n > 3 OR %1$s.k = %2$s.k AND %2$s.s = 'a')",
                                "coalesce(%1$s.k, 0) = %2$s.k"))
                .formatted(left, right, pick(COLUMNS));
    }

    private String outputs(List<String> scope) {
        return COLUMNS.stream()
                .map(column -> output(scope, column) + " AS " + column)
                .collect(joining(", "));
    }

    private String output(List<String> scope, String name) {
        String column = pick(scope) + "." + name;
        if (random.nextInt(5) > 0) {
            return column;
        }
        return pick(
                "coalesce(" + column + ", " + pick(scope) + "." + name + ")",
                "CASE WHEN " + condition(scope, 0) + " THEN " + column + " END",
                name.equals("k") || name.equals("n")
                        ? pick(column + " + 1", "2", "coalesce(" + column + ", 1)")
                        : column);
    }

    private String where(List<String> scope) {
        // One table protects the other from a division by zero.
        String guarded = "%1$s.k = %2$s.n AND %2$s.n > 0 AND 10 / %1$s.k > 2".formatted(pick(scope), pick(scope));
        return random.nextInt(5) < 2
                ? ""
                : " WHERE " + (random.nextInt(12) == 0 ? guarded : condition(scope, random.nextInt(3)));
    }

    private String condition(List<String> scope, int depth) {
        if (depth > 0) {
            return pick("(%s AND %s)", "(%s OR %s)", "(%s OR %s)", "NOT (%s AND %s)")
                    .formatted(condition(scope, random.nextInt(depth)), condition(scope, depth - 1));
        }
        String name = pick(COLUMNS);
        String alias = pick(scope);
        String column = alias + "." + name;
        return switch (random.nextInt(10)) {
            case 0 -> column + pick(" IS NULL", " IS NOT NULL", " IS NOT NULL");
            case 1 ->
                column + pick(" IN (", " NOT IN (") + literal(name) + ", " + literal(name) + pick(")", ")", ", NULL)");
            case 2 -> column + operator() + pick(scope) + "." + name;
            case 3 -> column + pick(" IS DISTINCT FROM ", " IS NOT DISTINCT FROM ") + literal(name);
            case 6 -> {
                String other = pick(COLUMNS);
                yield Stream.generate(() -> column + " = " + literal(name) + " AND " + alias + "." + other
                                + pick(" = ", " = ", " = ", " >= ") + literal(other))
                        .limit(9)
                        .collect(joining(" OR ", "(", ")"));
            }
            case 4 -> computed(alias, pick(scope));
            case 5 -> pick("coalesce(" + column + ", " + literal(name) + ")", column) + " >= " + literal(name);
            default -> column + operator() + literal(name);
        };
    }

    private String computed(String alias, String other) {
        return pick(
                        "(%1$s.k <> 0 AND 10 / %1$s.k %3$s 3)",
                        "(%1$s.s IN ('1', '2') AND CAST(%1$s.s AS INTEGER) > %2$s.k)",
                        "%1$s.s LIKE 'a%%'",
                        "%1$s.n * 2 %3$s %2$s.k",
                        "CAST(%1$s.t AS DATE) %3$s DATE '2024-01-02'",
                        "CAST(%1$s.date AS TIMESTAMP) %3$s TIMESTAMP '2024-01-02 12:00:00'",
                        "extract(day FROM %1$s.date) %3$s 2",
                        pick("1 = 0", "1 = 1"))
                .formatted(alias, other, operator());
    }

    private String literal(String column) {
        return switch (column) {
            case "date" -> "DATE '" + RandomTables.FIRST_DAY.plusDays(random.nextInt(4)) + "'";
            case "k", "n" -> pick("0", "1", "2", "3", "5", "2.5", "2e0");
            case "x" -> pick("0", "1", "2.5", "-1.5");
            case "s" -> pick("'a'", "'A'", "'b'", "'ab'", "'1'");
            default -> pick("TIMESTAMP '2024-01-02 12:00:01'", "TIMESTAMP '2024-01-03 00:00:01'", "DATE '2024-01-02'");
        };
    }

    private String operator() {
        return pick(" = ", " <> ", " <> ", " <> ", " >= ", " < ", " <= ", " > ", " >= ");
    }

    private String alias() {
        return "r" + aliases++;
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
