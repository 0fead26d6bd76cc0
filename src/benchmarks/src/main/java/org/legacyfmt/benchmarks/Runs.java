package org.legacyfmt.benchmarks;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The times of one query on one engine. The earlier half of the runs warm up, and do not count. */
final class Runs {
    private static final int FEWEST = 2;
    private static final int MOST_FOR_EACH_SECOND = 20;

    private final double seconds;
    private final List<Double> millis = new ArrayList<>();
    private final List<Double> cpuMillis = new ArrayList<>();

    /** @param seconds how long to go on repeating */
    Runs(double seconds) {
        this.seconds = seconds;
    }

    boolean wantsMore() {
        double spent = millis.stream().mapToDouble(time -> time).sum() / 1000;
        return millis.size() < FEWEST || (spent < seconds && millis.size() < MOST_FOR_EACH_SECOND * seconds);
    }

    Answer add(Race.Contender contender) throws Exception {
        long cpuStart = cpuNanos();
        long start = System.nanoTime();
        Answer answer = contender.run();
        millis.add((System.nanoTime() - start) / 1e6);
        cpuMillis.add((cpuNanos() - cpuStart) / 1e6);
        return answer;
    }

    double millis() {
        return Quantiles.median().compute(counted(millis));
    }

    /** A mean, because the system counts a process's time in steps of 10 ms. */
    double cpuMillis() {
        return Stats.meanOf(counted(cpuMillis));
    }

    private static List<Double> counted(List<Double> times) {
        return times.subList(times.size() / 2, times.size());
    }

    /** Of this process, which holds the driver and DuckDB, and of its child, Tableau's engine. */
    private static long cpuNanos() {
        ProcessHandle self = ProcessHandle.current();
        return Stream.concat(Stream.of(self), self.children())
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos())
                .sum();
    }
}
