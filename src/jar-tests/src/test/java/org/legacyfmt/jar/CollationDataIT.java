package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;

/** ICU falls back to its root rules in silence, so these orders show that a language's own rules are in the jar. */
class CollationDataIT {
    @ParameterizedTest
    @CsvSource({"en_US_CI, å ä z", "sv, z å ä", "cs_CI, d h ch", "zh, 啊 波 一", "tr, ı i"})
    void ordersByTheLanguagesRules(String collation, String ordered, @TempDir Path folder) throws SQLException {
        String[] words = ordered.split(" ");
        try (HyperWriter writer = new HyperWriter(folder.resolve("words.hyper"))) {
            HyperTableWriter table = writer.table("t", "word text collate " + collation);
            for (int i = words.length - 1; i >= 0; i--) {
                table.row(words[i]);
            }
        }
        try (Connection connection = Queries.connect(folder)) {
            assertThat(Queries.rows(connection, "SELECT word FROM t ORDER BY word"))
                    .containsExactly(words);
        }
    }
}
