package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Sample;

/** The JDK's own row set, which is how a program gets a result that scrolls. */
class CachedRowSetIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void scrollsAfterItsConnectionHasClosed(Sample sample) throws SQLException {
        try (CachedRowSet rows =
                rowSet(sample, "SELECT name AS lot, bags, weighed_at FROM lots WHERE date <= ? ORDER BY id")) {
            rows.setDate(1, Date.valueOf("2024-01-03"));
            rows.execute();
            assertThat(rows.size()).isEqualTo(3);
            rows.last();
            assertThat(rows.getString("name")).isEqualTo("O'Neill 日本");
            assertThat(rows.getLong("bags")).isEqualTo(5_000_000_000L);
            rows.previous();
            assertThat(rows.getObject("bags")).isNull();
            rows.first();
            assertThat(rows.getTimestamp("weighed_at")).isEqualTo(Timestamp.valueOf("2024-01-02 09:30:00.123456"));
        }
    }

    @Test
    void holdsTheOtherTypesOfQ() throws SQLException {
        try (CachedRowSet rows = rowSet(Sample.Q, "SELECT * FROM kinds")) {
            rows.execute();
            rows.first();
            assertThat(rows.getString("guid")).isEqualTo(Sample.GUID.toString());
            assertThat(rows.getString("span")).isEqualTo("09:30:00.123456789");
            assertThat(rows.getTimestamp("moment").getNanos()).isEqualTo(123_456_789);
            assertThat((Object[]) rows.getArray("scores").getArray()).containsExactly(1.5, 2.0);
        }
    }

    @Test
    void holdsTheOtherTypesOfHyper() throws SQLException {
        try (CachedRowSet rows = rowSet(Sample.HYPER, "SELECT * FROM kinds")) {
            rows.execute();
            rows.first();
            assertThat(rows.getBigDecimal("wide")).isEqualTo(new BigDecimal("1234567890123456789012345678.0123456789"));
            assertThat(rows.getObject("zoned")).isEqualTo(OffsetDateTime.parse("2024-01-02T09:30:00.123456Z"));
            assertThat(rows.getString("term")).isEqualTo("P1Y2M3D");
            assertThat(rows.getBytes("raw")).containsExactly(1, -1);
        }
    }

    private CachedRowSet rowSet(Sample sample, String sql) throws SQLException {
        CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet();
        rows.setUrl(sample.url(folder));
        rows.setCommand(sql);
        return rows;
    }
}
