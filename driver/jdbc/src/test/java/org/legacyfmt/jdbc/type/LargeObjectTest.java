package org.legacyfmt.jdbc.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;

import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeObjectTest {
    private final Blob blob = new LegacyBlob(new byte[] {1, 9, 2, 1, 2});
    private final Clob clob = new LegacyClob("axbab");

    @Test
    void aSearchFindsOnlyTheWholePattern() throws SQLException {
        assertThat(List.of(blob.position(new byte[] {1, 2}, 1), clob.position("ab", 1)))
                .containsOnly(4L);
        assertThat(List.of(blob.position(new byte[] {1, 2}, 5), clob.position("ab", 99)))
                .containsOnly(-1L);
    }

    @Test
    void theLastChunkMayBeShortOrEmpty() throws SQLException {
        assertThat(blob.getBytes(4, 3)).containsExactly(1, 2);
        assertThat(blob.getBytes(6, 3)).isEmpty();
        assertThat(clob.getSubString(4, 3)).isEqualTo("ab");
        assertThat(clob.getAsciiStream()).hasContent("axbab");
    }

    @Test
    void misuseHasAnSqlState() throws SQLException {
        assertFails("22023", () -> blob.getBytes(1, -1));
        assertFails("22023", () -> clob.getSubString(0, 1));
        assertFails("25006", () -> clob.setString(1, "a"));
        blob.free();
        assertFails("55000", blob::getBinaryStream);
    }
}
