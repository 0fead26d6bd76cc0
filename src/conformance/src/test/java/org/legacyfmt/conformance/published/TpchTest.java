package org.legacyfmt.conformance.published;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.Queries;

/** The 22 queries of TPC-H, against the answers that come with Trino's generator. */
class TpchTest {
    /** The scale for which the answers were made. */
    private static final double SCALE = 0.01;

    private static final int QUERIES = 22;
    /** The answers came from floating-point arithmetic, so their last digits are noise. */
    private static final BigDecimal RELATIVE_ERROR = new BigDecimal("1e-12");

    private static final Map<Format, Connection> CONNECTIONS = new EnumMap<>(Format.class);

    @BeforeAll
    static void store(@TempDir Path folder) throws SQLException {
        List<Table> tables =
                TpchTable.getTables().stream().map(TpchTest::generate).toList();
        for (Format format : Format.values()) {
            CONNECTIONS.put(format, Queries.connect(format.write(tables, folder)));
        }
    }

    @AfterAll
    static void disconnect() throws SQLException {
        for (Connection connection : CONNECTIONS.values()) {
            connection.close();
        }
    }

    static Stream<Arguments> queries() {
        return Stream.of(Format.values())
                .flatMap(format -> IntStream.rangeClosed(1, QUERIES).mapToObj(number -> Arguments.of(number, format)));
    }

    @ParameterizedTest(name = "Q{0} on {1}")
    @MethodSource("queries")
    void givesThePublishedAnswer(int number, Format format) throws IOException, SQLException {
        // A read-only database cannot take Q15's view.
        String sql = resource("q" + number + ".sql")
                .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
        List<String> answer = resource("q" + number + ".result")
                .lines()
                .filter(line -> !line.startsWith("--") && !line.isEmpty())
                .toList();

        try (Statement statement = CONNECTIONS.get(format).createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            for (String line : answer) {
                assertThat(rows.next()).as("a row for %s", line).isTrue();
                assertRow(rows, Splitter.on('|').splitToList(line.replaceFirst("\\|$", "")));
            }
            assertThat(rows.next()).as("a row too many").isFalse();
        }
    }

    private static void assertRow(ResultSet row, List<String> expected) throws SQLException {
        assertThat(row.getMetaData().getColumnCount()).isEqualTo(expected.size());
        for (int column = 1; column <= expected.size(); column++) {
            String wanted = expected.get(column - 1);
            Object value = row.getObject(column);
            if (value instanceof BigDecimal || value instanceof Double) {
                BigDecimal number = new BigDecimal(wanted);
                // Averages are published to the cent.
                BigDecimal rounding = BigDecimal.valueOf(5, Math.max(2, number.scale()) + 1);
                assertThat(row.getBigDecimal(column))
                        .as("%s", expected)
                        .isCloseTo(number, within(rounding.max(number.abs().multiply(RELATIVE_ERROR))));
            } else {
                assertThat(String.valueOf(row.getString(column)).strip()).isEqualTo(wanted.strip());
            }
        }
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource("io/trino/tpch/queries/" + name), UTF_8);
    }

    private static <E extends TpchEntity> Table generate(TpchTable<E> table) {
        List<TpchColumn<E>> columns = table.getColumns();
        return new Table(
                table.getTableName(),
                columns.stream()
                        .map(column -> new Table.Column(column.getColumnName(), typeOf(column)))
                        .toList(),
                Streams.stream(table.createGenerator(SCALE, 1, 1))
                        .map(row -> columns.stream()
                                .map(column -> valueOf(column, row))
                                .toList())
                        .toList());
    }

    private static Table.Type typeOf(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER, INTEGER -> Table.Type.INTEGER;
            case DOUBLE -> Table.Type.MONEY;
            case DATE -> Table.Type.DATE;
            case VARCHAR -> Table.Type.TEXT;
        };
    }

    private static <E extends TpchEntity> Object valueOf(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getIdentifier(row);
            case INTEGER -> column.getInteger(row);
            case DOUBLE -> BigDecimal.valueOf(column.getDouble(row)).setScale(2, RoundingMode.HALF_UP);
            case DATE -> LocalDate.ofEpochDay(column.getDate(row));
            case VARCHAR -> column.getString(row);
        };
    }
}
