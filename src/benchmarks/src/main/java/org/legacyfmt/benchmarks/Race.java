package org.legacyfmt.benchmarks;

import com.google.common.base.Preconditions;
import com.google.common.math.Quantiles;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs contenders in turn, so that a busy moment slows them alike, and checks that their answers agree. */
record Race(int warmUps, int runs) {
    static final Race USUAL = new Race(3, 5);
    static final Race COLD = new Race(0, 5);

    interface Contender {
        Answer run() throws Exception;
    }

    static Contender query(Connection connection, String sql) {
        return () -> Answer.of(connection, sql);
    }

    /** Connects for each run, so that nothing is cached. */
    static Contender firstQuery(Callable<Connection> connect, String sql) {
        return () -> {
            try (Connection connection = connect.call()) {
                return Answer.of(connection, sql);
            }
        };
    }

    /** The median milliseconds of each. Every answer is checked against the last contender's of the same round. */
    double[] time(String name, Contender... contenders) throws Exception {
        double[][] millis = new double[contenders.length][runs];
        for (int round = -warmUps; round < runs; round++) {
            List<Answer> answers = new ArrayList<>();
            for (int i = 0; i < contenders.length; i++) {
                long start = System.nanoTime();
                answers.add(contenders[i].run());
                millis[i][Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
            }
            Preconditions.checkState(!answers.get(0).rows().isEmpty(), "%s: no rows", name);
            answers.forEach(answer -> answer.checkAgainst(answers.get(contenders.length - 1), name));
        }
        return Arrays.stream(millis)
                .mapToDouble(times -> Quantiles.median().compute(times))
                .toArray();
    }
}
