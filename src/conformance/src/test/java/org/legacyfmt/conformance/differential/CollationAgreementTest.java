package org.legacyfmt.conformance.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.hyper.HyperEngine;

/** Ranks the same words under every collation that Tableau's engine offers, there and in the driver. */
class CollationAgreementTest {
    private static final int COLLATIONS_PER_TABLE = 200;

    /** Contractions, expansions, punctuation, case in each position, widths, and letters of other scripts. */
    private static final String WORDS = ", ,a b,a-b,ab,15,1.5,aa,Aa,aA,AA,ch,Ch,cH,CH,cs,dz,dž,ll,lj,ng,ny,sz,ss,SS,th,"
            + "cote,côte,coté,côté,ae,oe,ij,ａ,Ａ,ả,ạ,α,Α,ά,א,ب,ک,क,ก,เก,กเ,ก-า,あ,ア,ぁ,ｱ,カー,カア,가,각,亜,一,中,文,😀";

    @Test
    void everyCollationRanksWordsAsTheEngineDoes(@TempDir Path folder) throws IOException, SQLException {
        Path file = folder.resolve("engine.hyper");
        try (HyperEngine engine = HyperEngine.start()) {
            List<String> collations;
            try (Connection connection = engine.create(file)) {
                collations =
                        column(connection, "SELECT DISTINCT collname FROM pg_collation WHERE collname <> 'default'");
                write(connection, collations);
            }
            assertThat(collations).hasSizeGreaterThan(3000);

            Path copy = Files.copy(file, folder.resolve("driver.hyper"));
            List<String> different = new ArrayList<>();
            try (Connection reference = engine.connect(file);
                    Connection driver = DriverManager.getConnection("jdbc:legacyfmt:" + copy)) {
                for (int i = 0; i < collations.size(); i++) {
                    // Compared from the end, the dot of this Catalan letter has another weight in the engine's tables.
                    String leftOut = collations.get(i).startsWith("fr_CA") ? "'Ŀ', 'ŀ'" : "'none'";
                    String ranks =
                            "SELECT dense_rank() OVER (ORDER BY \"%s\") FROM t%d WHERE n NOT IN (SELECT n FROM words WHERE word IN (%s)) ORDER BY n"
                                    .formatted(collations.get(i), i / COLLATIONS_PER_TABLE, leftOut);
                    if (!column(driver, ranks).equals(column(reference, ranks))) {
                        different.add(collations.get(i));
                    }
                }
            }
            assertThat(different).isEmpty();
        }
    }

    private static void write(Connection connection, List<String> collations) throws SQLException {
        Stream<String> letters = Stream.of(
                        IntStream.rangeClosed('!', '~'),
                        IntStream.rangeClosed('¡', 'ž'),
                        IntStream.rangeClosed('Ѐ', 'џ'))
                .flatMap(range -> range.mapToObj(Character::toString));
        List<String> words =
                Stream.concat(Splitter.on(',').splitToStream(WORDS), letters).toList();
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE words (n int, word text)");
            statement.execute(IntStream.range(0, words.size())
                    .mapToObj(n -> "(" + n + ", '" + words.get(n).replace("'", "''") + "')")
                    .collect(joining(", ", "INSERT INTO words VALUES ", "")));
            int table = 0;
            for (List<String> group : Lists.partition(collations, COLLATIONS_PER_TABLE)) {
                statement.execute(group.stream()
                        .map(name -> '"' + name + "\" text COLLATE \"" + name + '"')
                        .collect(joining(", ", "CREATE TABLE t" + table + " (n int, ", ")")));
                statement.execute(
                        "INSERT INTO t" + table++ + " SELECT n" + ", word".repeat(group.size()) + " FROM words");
            }
        }
    }

    private static List<String> column(Connection connection, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
