package org.legacyfmt.conformance.published;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.Queries;

/** A fixed sample of SQLite's sql-logic-test: queries evenly spaced through scripts of every kind that only reads. */
class SqlLogicTest {
    private record Sample(String script, int queries, Format format) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample("select1", 500, Format.HYPER),
            new Sample("select2", 500, Format.Q),
            new Sample("select3", 500, Format.HYPER),
            new Sample("select4", 400, Format.Q),
            new Sample("select5", 100, Format.HYPER),
            new Sample("random/aggregates/slt_good_0", 1000, Format.HYPER),
            new Sample("random/aggregates/slt_good_64", 1000, Format.Q),
            new Sample("random/expr/slt_good_0", 1000, Format.HYPER),
            new Sample("random/expr/slt_good_60", 500, Format.Q),
            new Sample("random/groupby/slt_good_0", 1000, Format.HYPER),
            new Sample("random/groupby/slt_good_10", 500, Format.Q),
            new Sample("random/select/slt_good_0", 1000, Format.HYPER),
            new Sample("random/select/slt_good_123", 500, Format.Q),
            new Sample("index/between/100/slt_good_0", 300, Format.HYPER),
            new Sample("index/commute/100/slt_good_0", 300, Format.Q),
            new Sample("index/in/100/slt_good_0", 300, Format.HYPER),
            new Sample("index/orderby/100/slt_good_0", 300, Format.Q),
            new Sample("index/orderby_nosort/100/slt_good_0", 300, Format.HYPER),
            new Sample("index/random/100/slt_good_0", 300, Format.Q));

    /** {@code -Dlogic.factor=10} takes ten times as many queries from each script. */
    private static final int FACTOR = Integer.getInteger("logic.factor", 1);

    static List<Sample> samples() {
        return SAMPLES;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void answersEveryQueryRightly(Sample sample, @TempDir Path folder) throws IOException, SQLException {
        LogicScript script = new LogicScript(sample.script());
        List<LogicQuery> all = script.queries();
        assertThat(all).hasSizeGreaterThanOrEqualTo(sample.queries());
        int count = Math.min(all.size(), sample.queries() * FACTOR);

        List<String> faults = new ArrayList<>();
        try (Connection connection = Queries.connect(sample.format().write(script.tables(), folder))) {
            for (int i = 0; i < count; i++) {
                check(all.get(i * all.size() / count), connection).ifPresent(faults::add);
            }
        }

        assertThat(faults).isEmpty();
    }

    private static Optional<String> check(LogicQuery query, Connection connection) {
        try {
            List<String> answer = query.answer(connection);
            return answer.equals(query.expected())
                    ? Optional.empty()
                    : Optional.of("\nWrong: " + query.sql() + "\n  gave " + answer + " for " + query.expected());
        } catch (SQLException e) {
            return Optional.of("\nRefused: " + query.sql() + "\n  " + e.getMessage());
        }
    }
}
