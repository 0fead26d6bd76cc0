package org.legacyfmt.calcitetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.calcitetests.Models.typeNames;
import static org.legacyfmt.testing.Queries.rows;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.hyper.HyperSchemaFactory;
import org.legacyfmt.q.QSchemaFactory;
import org.legacyfmt.tde.TdeSchemaFactory;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.packages.PackageWriter;
import org.legacyfmt.testing.q.QWriter;

class TypesTest {
    private static final LocalDateTime MOMENT = LocalDateTime.parse("1969-12-31T23:59:59.123456789");
    private static final String WIDE = "1234567890123456789012345678.0123456789";

    @TempDir
    Path folder;

    @Test
    void whatCalciteCanHoldHasItsOwnType() throws Exception {
        UUID guid = new UUID(1, -1);
        q().splayed(
                        "t",
                        "a boolean",
                        "b short",
                        "c int",
                        "d long",
                        "e real",
                        "f float",
                        "g symbol",
                        "h date",
                        "i datetime",
                        "j time",
                        "k guid",
                        "l int list",
                        "m byte list")
                .row(
                        true,
                        -2,
                        3,
                        Long.MAX_VALUE - 1,
                        0.1f,
                        0.1,
                        "名前",
                        LocalDate.of(1500, 3, 1),
                        LocalDateTime.parse("1969-12-31T23:59:59.123"),
                        Duration.ofMillis(34_200_250),
                        guid,
                        Arrays.asList(1, null),
                        new byte[] {0, -1})
                .row(false, null, null, null, null, null, null, null, null, null, null, List.of(), new byte[0])
                .close();

        try (Connection connection = connectToQ("exact")) {
            assertThat(String.join(", ", typeNames(connection, "t")))
                    .isEqualTo(
                            "BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, VARCHAR, DATE, TIMESTAMP(3), TIME(3), "
                                    + "VARCHAR, INTEGER ARRAY, VARBINARY");
            assertThat(rows(connection, "SELECT * FROM t"))
                    .containsExactly(
                            "true|-2|3|9223372036854775806|0.1|0.1|名前|1500-03-01|1969-12-31 23:59:59.123|09:30:00.250|"
                                    + guid + "|[1, null]|00ff",
                            "false|null|null|null|null|null|null|null|null|null|null|[]|");
            assertThat(rows(connection, "SELECT b + c, e * 2, l[1], h + INTERVAL '1' DAY FROM t WHERE a"))
                    .containsExactly("1|0.2|1|1500-03-02");
        }
    }

    @Test
    void nanosecondsStayExactUnlessTheModelAsks() throws Exception {
        Duration span = Duration.ofHours(100).plusNanos(1_999_999);
        q().splayed("t", "a timestamp", "b timespan")
                .row(MOMENT, span)
                .row(MOMENT.plusNanos(1), span.negated())
                .close();

        try (Connection exact = connectToQ("exact");
                Connection truncated = connectToQ("truncate")) {
            assertThat(typeNames(exact, "t")).containsExactly("VARCHAR", "BIGINT");
            assertThat(rows(exact, "SELECT a, b FROM t ORDER BY a DESC"))
                    .containsExactly(
                            "1969-12-31 23:59:59.12345679|-360000001999999",
                            "1969-12-31 23:59:59.123456789|360000001999999");
            assertThat(rows(truncated, "SELECT a, b FROM t"))
                    .containsExactly(
                            "1969-12-31 23:59:59.123|+4 04:00:00.001", "1969-12-31 23:59:59.123|-4 04:00:00.001");
            assertThat(rows(
                            truncated,
                            "SELECT count(*) FROM t WHERE b = INTERVAL '4 04:00:00.001' DAY(9) TO SECOND(3)"))
                    .containsExactly("1");
        }
    }

    @Test
    void wideDecimalsAndMicrosecondsStayExactUnlessTheModelAsks() throws Exception {
        try (HyperWriter database = new HyperWriter(folder.resolve("db.hyper"))) {
            database.table("t", "a decimal(18,2)", "b decimal(38,10)", "c timestamp", "d time")
                    .row(
                            new BigDecimal("1234567890123456.78"),
                            new BigDecimal(WIDE),
                            MOMENT.withNano(123_456_000),
                            Duration.ofNanos(1_001_000));
        }

        try (Connection exact = connectToHyper("exact");
                Connection truncated = connectToHyper("truncate")) {
            assertThat(typeNames(exact, "t")).containsExactly("DECIMAL(18, 2)", "VARCHAR", "VARCHAR", "VARCHAR");
            assertThat(rows(exact, "SELECT * FROM t"))
                    .containsExactly("1234567890123456.78|" + WIDE + "|1969-12-31 23:59:59.123456|00:00:00.001001");
            assertThat(rows(truncated, "SELECT b, c, d FROM t"))
                    .containsExactly("1.2345678901234569E27|1969-12-31 23:59:59.123|00:00:00.001");
        }
    }

    @Test
    void aTdeExtractIsReadBareOrFromAPackage() throws Exception {
        Path bare = TestDatabases.copy("tde/shipments.tde", folder);
        Files.write(
                folder.resolve("book.twbx"),
                new PackageWriter()
                        .add("Data/shipments.tmp", Files.readAllBytes(bare))
                        .bytes());

        for (String path : List.of("shipments.tde", "book.twbx")) {
            try (Connection connection =
                    Models.connect(folder, TdeSchemaFactory.class, Map.of("path", path, "names", "stored"))) {
                assertThat(rows(
                                connection,
                                "SELECT shipped, scanned, city, price, insured FROM \"Extract\".\"Extract\""
                                        + " WHERE id = 100606"))
                        .containsExactly("2014-03-03|2014-03-03 00:28:48.101|東京|0.2|true");
            }
        }
    }

    @Test
    void aValueBeyondCalcitesRangeIsAnErrorThatNamesTheWayOut() throws Exception {
        q().splayed("t", "a minute", "b date")
                .row(Duration.ofHours(-26), LocalDate.of(12_000, 1, 1))
                .close();

        try (Connection exact = connectToQ("exact");
                Connection text = connectToQ("text")) {
            assertThatThrownBy(() -> rows(exact, "SELECT a FROM t"))
                    .hasMessageContainingAll("Column a of table t holds -26:00:00", "conversion to text");
            assertThatThrownBy(() -> rows(exact, "SELECT b FROM t")).hasMessageContaining("+12000-01-01");
            assertThat(rows(text, "SELECT * FROM t")).containsExactly("-26:00:00|+12000-01-01");
        }
    }

    private QWriter q() {
        return new QWriter(folder.resolve("q"));
    }

    private Connection connectToQ(String conversion) throws IOException, SQLException {
        return Models.connect(folder, QSchemaFactory.class, Map.of("path", "q", "conversion", conversion));
    }

    private Connection connectToHyper(String conversion) throws IOException, SQLException {
        return Models.connect(folder, HyperSchemaFactory.class, Map.of("path", "db.hyper", "conversion", conversion));
    }
}
