package org.legacyfmt.spark;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperInterval;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/**
 * Asks generated filters and sorts of a JDBC source, of a JDBC catalog, and of a copy in Spark's memory to which nothing
 * can be pushed. {@code -Dseed=N} and {@code -Dfilters=N} ask others.
 */
class PushDownIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int FILTERS = Integer.getInteger("filters", 100);
    private static final int ROWS = 80;
    private static final List<String> OPERATORS = List.of("=", "<>", "<", "<=", ">", ">=", "<=>");

    /**
     * A column's name and type, and what is asked of it.
     *
     * @param literals in Spark's SQL
     * @param tests whole conditions on {@code %s}, mostly with functions that mean something else in the driver
     */
    private record Subject(String declaration, List<?> values, List<String> literals, String... tests) {
        String name() {
            return declaration.substring(0, declaration.indexOf(' '));
        }
    }

    private static final List<String> TEXTS =
            List.of("west", "West", "wést", "", "a%b", "a_b", "a!b", "a\\b", "it's", "w ", "😀", "\uFB01");
    private static final List<String> TEXT_LITERALS = TEXTS.stream()
            .map(text -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'")
            .toList();
    private static final String[] TEXT_TESTS = {
        "%s LIKE 'w%%'",
        "contains(%s, '%%')",
        "contains(%s, '_')",
        "endswith(%s, '!b')",
        "contains(%s, '\\\\')",
        "upper(%s) = 'WEST'",
        "%s COLLATE UTF8_LCASE = 'west'",
        "length(%s) = 2"
    };
    private static final List<String> FLOATING_LITERALS = List.of(
            "1.1",
            "1.1D",
            "1.1F",
            "1",
            "0D",
            "-0D",
            "1E300",
            "double('infinity')",
            "double('-infinity')",
            "double('nan')");
    private static final List<Double> FLOATING =
            List.of(1.1, 1.7, 0.0, -0.0, -2.5, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN);

    private static final Subject DATES = new Subject(
            "d date",
            Stream.of("2024-01-07", "2024-01-08", "1582-10-15", "1000-03-01", "9999-12-31")
                    .map(LocalDate::parse)
                    .toList(),
            List.of(
                    "DATE '2024-01-07'",
                    "'2024-01-08'",
                    "DATE '1582-10-10'",
                    "DATE '1000-03-01'",
                    "TIMESTAMP_NTZ '2024-01-07 01:00:00'"),
            "dayofweek(%s) = 1",
            "weekday(%s) = 0",
            "dayofyear(%s) = 7",
            "year(%s) = 2024");
    private static final Subject GUIDS = new Subject(
            "g uuid",
            List.of(new UUID(0, 1), new UUID(-1, 0), new UUID(0xabcL, 0)),
            List.of("''", "'zz'", "'00000000-0000-0000-0000-000000000001'", "'00000000-0000-0ABC-0000-000000000000'"),
            "%s LIKE 'ffff%%'");

    private static final List<Subject> HYPER = List.of(
            new Subject("ci text collate en_US_CI", TEXTS, TEXT_LITERALS, TEXT_TESTS),
            new Subject("plain text", TEXTS, TEXT_LITERALS, TEXT_TESTS),
            new Subject(
                    "fixed char(4)", List.of("a", "west", "A"), List.of("'a'", "'a   '", "'west'"), "%s LIKE '%% '"),
            new Subject("j json", List.of("{\"a\": 1}", "[1]"), List.of("'[1]'", "'{\"a\":1}'", "'x'")),
            new Subject(
                    "k int",
                    List.of(0, 1, -7, 100),
                    List.of("0", "1", "1.5", "-7L", "3000000000", "'1'"),
                    "(%s ^ 1) = 0",
                    "cast(%s as tinyint) = 1",
                    "%s / 2 = 0.5",
                    "%s %% 2 = -1"),
            new Subject(
                    "big bigint",
                    List.of(1L, Long.MIN_VALUE, Long.MAX_VALUE),
                    List.of("1", "-9223372036854775808L", "9223372036854775807L", "1E19")),
            new Subject("r real", FLOATING.stream().map(Double::floatValue).toList(), FLOATING_LITERALS),
            new Subject("f double", FLOATING, FLOATING_LITERALS, "isnan(%s)", "try_cast(%s as int) = 1"),
            new Subject(
                    "n decimal(38,10)",
                    Stream.of("1.5", "-0.0000000001", "1234567890123456789012345678")
                            .map(BigDecimal::new)
                            .toList(),
                    List.of("1.5", "1.50000000001", "0", "-1E-10BD", "1234567890123456789012345678")),
            new Subject("flag boolean", List.of(true, false), List.of("true", "false"), "%s", "NOT %s"),
            new Subject(
                    "raw bytea",
                    List.of(new byte[0], new byte[] {1, -1}, new byte[] {1, 2}),
                    List.of("X''", "X'01FF'", "X'0102'", "'a'")),
            new Subject(
                    "term interval",
                    List.of(new HyperInterval(1, 0, 0), new HyperInterval(0, 30, 0), new HyperInterval(0, 4, 0)),
                    List.of("'P1M'", "'P30D'", "''")),
            new Subject(
                    "t time",
                    List.of(LocalTime.MIDNIGHT, LocalTime.parse("09:30:00.123456"), LocalTime.parse("23:59:59.999999")),
                    List.of(
                            "INTERVAL '09:30:00.123456' HOUR TO SECOND",
                            "INTERVAL '10' HOUR",
                            "INTERVAL '1' DAY",
                            "INTERVAL '0' SECOND")),
            new Subject(
                    "z timestamptz",
                    Stream.of(
                                    "2018-11-04T03:00:00Z",
                                    "2018-02-18T01:30:00Z",
                                    "2018-02-18T02:30:00Z",
                                    "1500-01-01T00:00:00Z")
                            .map(Instant::parse)
                            .toList(),
                    List.of(
                            "TIMESTAMP '2018-02-18 01:30:00Z'",
                            "TIMESTAMP '2018-02-18 02:30:00Z'",
                            "'2018-11-04 00:30:00'",
                            "TIMESTAMP '1500-01-01 00:00:00Z'",
                            "DATE '2018-11-04'"),
                    "hour(%s) = 23"),
            DATES,
            GUIDS);

    private static final List<Subject> Q = List.of(
            new Subject("sym symbol", TEXTS, TEXT_LITERALS, TEXT_TESTS),
            new Subject(
                    "p timestamp",
                    Stream.of(
                                    "2018-11-04T00:30:00",
                                    "2024-01-02T09:30:59.9",
                                    "2024-01-02T09:30:00.123456",
                                    "2024-01-02T09:30:00.123456789",
                                    "1969-12-31T23:59:59.999999999")
                            .map(LocalDateTime::parse)
                            .toList(),
                    List.of(
                            "'2024-01-02 09:30:00.123456'",
                            "TIMESTAMP_NTZ '2024-01-02 09:30:00.123457'",
                            "TIMESTAMP_NTZ '2018-11-04 00:30:00'",
                            "TIMESTAMP '2024-01-02 09:30:59.9'",
                            "TIMESTAMP_NTZ '1969-12-31 23:59:59.999999'",
                            "DATE '2024-01-02'"),
                    "second(%s) = 59",
                    "cast(%s as date) = '2024-01-02'"),
            new Subject(
                    "span timespan",
                    List.of(Duration.ofHours(9), Duration.ofHours(100), Duration.ofNanos(-1)),
                    List.of("''", "'09:00:00'", "'9:00:00'", "'20:00:00'"),
                    "%s LIKE '-%%'"),
            new Subject(
                    "t time",
                    List.of(Duration.ofHours(9), Duration.ofSeconds(86_401), Duration.ofMillis(-1)),
                    List.of("INTERVAL '9' HOUR", "INTERVAL '24:00:01' HOUR TO SECOND", "INTERVAL '0' SECOND")),
            new Subject(
                    "scores long list",
                    List.of(List.of(), List.of(1L), List.of(1L, 2L), Arrays.asList(1L, null)),
                    List.of(),
                    "size(%s) = 2",
                    "array_contains(%s, 2)"),
            DATES);

    @TempDir
    static Path workspace;

    private static SparkSession spark;

    private final Random random = new Random(SEED);

    @BeforeAll
    static void start() {
        spark = LocalSpark.start(workspace);
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hyper", "q"})
    void pushingChangesNoAnswer(String format, @TempDir Path folder) {
        boolean isHyper = format.equals("hyper");
        List<Subject> subjects = isHyper ? HYPER : Q;
        String url = Queries.url(isHyper ? writeHyper(folder) : writeQ(folder));
        spark.conf().set("spark.sql.catalog." + format, JDBCTableCatalog.class.getName());
        spark.conf().set("spark.sql.catalog." + format + ".url", url);
        Dataset<Row> source = LocalSpark.read(url, "t");
        Dataset<Row> catalog = spark.table(format + (isHyper ? ".public.t" : ".main.t"));
        Dataset<Row> copy = spark.createDataFrame(source.collectAsList(), source.schema());

        List<String> filters = new ArrayList<>();
        for (Subject subject : subjects) {
            subject.literals().forEach(literal -> filters.add(subject.name() + " " + pick(OPERATORS) + " " + literal));
            Stream.of(subject.tests()).forEach(test -> filters.add(test.formatted(subject.name())));
        }
        Stream.generate(() -> filter(subjects, 2)).limit(FILTERS).forEach(filters::add);
        List<String> different = new ArrayList<>();
        int pushed = 0;
        for (String filter : filters) {
            List<Row> expected = copy.where(filter).select("id").collectAsList();
            for (Dataset<Row> table : List.of(source, catalog)) {
                Dataset<Row> ids = table.where(filter).select("id");
                if (!ids.collectAsList().equals(expected)) {
                    different.add((table == source ? "source: " : "catalog: ") + filter);
                }
                pushed += ids.queryExecution().executedPlan().toString().contains("- Filter ") ? 0 : 1;
            }
        }
        for (Subject subject : subjects) {
            for (Column key :
                    List.of(col(subject.name()).asc(), col(subject.name()).desc())) {
                if (!firstIds(catalog, key).equals(firstIds(copy, key))) {
                    different.add("ORDER BY " + key);
                }
            }
            if (catalog.select(subject.name()).distinct().count()
                    != copy.select(subject.name()).distinct().count()) {
                different.add("DISTINCT " + subject.name());
            }
        }
        assertThat(different).isEmpty();
        assertThat(pushed).as("filters that were pushed whole").isGreaterThan(filters.size() / 2);
    }

    private static List<Row> firstIds(Dataset<Row> table, Column key) {
        return table.orderBy(key, col("id")).limit(ROWS - 1).select("id").collectAsList();
    }

    private String filter(List<Subject> subjects, int depth) {
        Subject subject = pick(subjects);
        return switch (subject.literals().isEmpty() ? 3 : random.nextInt(depth == 0 ? 5 : 9)) {
            case 0, 1 -> subject.name() + " " + pick(OPERATORS) + " " + pick(subject.literals());
            case 2 -> pick(subject.literals()) + " " + pick(OPERATORS) + " " + subject.name();
            case 3 -> subject.name() + pick(List.of(" IS NULL", " IS NOT NULL"));
            case 4 ->
                Stream.generate(() -> random.nextInt(8) == 0 ? "NULL" : pick(subject.literals()))
                        .limit(2)
                        .collect(joining(", ", subject.name() + " IN (", ")"));
            case 5 -> "NOT (" + filter(subjects, depth - 1) + ")";
            default ->
                "(" + filter(subjects, depth - 1) + pick(List.of(") AND (", ") OR (")) + filter(subjects, depth - 1)
                        + ")";
        };
    }

    private Path writeHyper(Path folder) {
        Path file = folder.resolve("awkward.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            HyperTableWriter table = writer.table("t", declarations(HYPER));
            for (int id = 0; id < ROWS; id++) {
                table.row(row(id, HYPER));
            }
        }
        return file;
    }

    private Path writeQ(Path folder) {
        try (QTableWriter table = new QWriter(folder).splayed("t", declarations(Q))) {
            for (int id = 0; id < ROWS; id++) {
                table.row(row(id, Q));
            }
        }
        return folder;
    }

    private static String[] declarations(List<Subject> subjects) {
        return Stream.concat(Stream.of("id int"), subjects.stream().map(Subject::declaration))
                .toArray(String[]::new);
    }

    /** A list in q cannot be NULL. */
    private Object[] row(int id, List<Subject> subjects) {
        Stream<Object> values = subjects.stream()
                .map(subject -> random.nextInt(8) == 0 && !subject.declaration().endsWith("list")
                        ? null
                        : pick(subject.values()));
        return Stream.concat(Stream.of(id), values).toArray();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
