package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.count;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.rank;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.Record;
import org.jooq.Records;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Sample;

class JooqIT {
    private static final Table<Record> LOTS = table(name("lots"));
    private static final Field<LocalDate> DATE = field(name("date"), LocalDate.class);
    private static final Field<Integer> ID = field(name("id"), Integer.class);
    private static final Field<String> NAME = field(name("name"), String.class);
    private static final Field<Double> PRICE = field(name("price"), Double.class);
    private static final Field<Long> BAGS = field(name("bags"), Long.class);
    private static final Field<LocalDateTime> WEIGHED_AT = field(name("weighed_at"), LocalDateTime.class);

    @TempDir
    Path folder;

    private Connection connection;

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @EnumSource
    void mapsRowsToRecords(Sample sample) throws SQLException {
        assertThat(open(sample)
                        .select(DATE, ID, NAME, PRICE, BAGS, WEIGHED_AT)
                        .from(LOTS)
                        .orderBy(ID)
                        .fetch(Records.mapping(Sample.Lot::new)))
                .isEqualTo(Sample.LOTS);
    }

    @ParameterizedTest
    @EnumSource
    void runsWhatItsBuilderWrites(Sample sample) throws SQLException {
        DSLContext sql = open(sample);
        assertThat(sql.select(ID)
                        .from(LOTS)
                        .where(DATE.ge(LocalDate.of(2024, 1, 3)))
                        .orderBy(ID)
                        .limit(2)
                        .offset(1)
                        .fetch(ID))
                .containsExactly(4, 5);
        assertThat(sql.select(ID)
                        .from(LOTS)
                        .where(NAME.containsIgnoreCase("RIÑ").or(BAGS.in(30L, 20L)))
                        .orderBy(ID.desc())
                        .fetch(ID))
                .containsExactly(5, 4, 2);
        assertThat(sql.select(ID)
                        .from(LOTS)
                        .where(WEIGHED_AT.eq(LocalDateTime.parse("2024-01-02T09:30:00.123456")))
                        .fetch(ID))
                .containsExactly(1);
        assertThat(sql.select(NAME, sum(BAGS), rank().over().orderBy(count().desc()))
                        .from(LOTS)
                        .groupBy(NAME)
                        .having(count().gt(1))
                        .fetchSingle()
                        .intoList())
                .containsExactly("Cerrado", new BigDecimal(30), 1);
        assertThat(sql.fetchCount(LOTS, PRICE.between(9.0, 11.0))).isEqualTo(2);
        assertThat(sql.fetchExists(LOTS, NAME.eq("absent"))).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void selectsFromATableThatItFoundInTheMetadata(Sample sample) throws SQLException {
        DSLContext sql = open(sample);
        Table<?> lots = sql.meta().getTables("lots").get(0);
        assertThat(lots.getSchema().getName()).isEqualTo(sample.schema());
        assertThat(lots.fields()).extracting(Field::getName).isEqualTo(Sample.COLUMNS);
        assertThat(lots.field("price").getType()).isEqualTo(Double.class);
        assertThat(sql.selectFrom(lots).fetch("bags", Long.class)).containsExactly(10L, null, 5_000_000_000L, 30L, 20L);
        Table<?> kinds = sql.meta().getTables("kinds").get(0);
        assertThat(sql.selectFrom(kinds).fetch()).hasSize(2);
    }

    @Test
    void typesThePlainSqlOfQ() throws SQLException {
        Record row =
                open(Sample.Q).fetchSingle("SELECT guid, as_text(span) AS span, moment, scores FROM kinds WHERE flag");
        assertThat(row.get("guid", UUID.class)).isEqualTo(Sample.GUID);
        assertThat(row.get("span")).isEqualTo("09:30:00.123456789");
        assertThat(row.get("moment")).isEqualTo(Timestamp.valueOf("2024-01-02 09:30:00.123456789"));
        assertThat(row.get("scores", Double[].class)).containsExactly(1.5, 2.0);
    }

    @Test
    void typesThePlainSqlOfHyper() throws SQLException {
        Record row =
                open(Sample.HYPER).fetchSingle("SELECT wide, zoned, as_text(term), raw, notes FROM kinds WHERE flag");
        assertThat(row.intoList())
                .containsExactly(
                        new BigDecimal("1234567890123456789012345678.0123456789"),
                        OffsetDateTime.parse("2024-01-02T09:30:00.123456Z"),
                        "P1Y2M3D",
                        new byte[] {1, -1},
                        JSON.json("{\"a\":1}"));
    }

    private DSLContext open(Sample sample) throws SQLException {
        connection = DriverManager.getConnection(sample.url(folder));
        return DSL.using(connection);
    }
}
