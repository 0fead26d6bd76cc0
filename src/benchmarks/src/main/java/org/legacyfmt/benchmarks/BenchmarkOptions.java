package org.legacyfmt.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What the command line asks for.
 *
 * @param queries found in the names of the queries to run
 * @param seconds how long each engine repeats each query
 * @param withPeers false to time the driver alone, with no check of its answers
 */
record BenchmarkOptions(
        double scale, Pattern queries, double seconds, boolean withPeers, boolean measures, List<String> suites) {
    static final String USAGE =
            "run [--scale=0.1] [--queries=REGEX] [--seconds=1] [--no-peers] [--generate-only] [SUITE...]";

    /** Of an option that is given twice, the last value holds. An unknown option is left among the suites. */
    static BenchmarkOptions parse(List<String> arguments) {
        List<String> rest = new ArrayList<>(arguments);
        return new BenchmarkOptions(
                Double.parseDouble(take(rest, "--scale=", "1")),
                Pattern.compile(take(rest, "--queries=", ""), Pattern.CASE_INSENSITIVE),
                Double.parseDouble(take(rest, "--seconds=", "1")),
                !rest.remove("--no-peers"),
                !rest.remove("--generate-only"),
                List.copyOf(rest));
    }

    BenchmarkOptions withScale(double other) {
        return new BenchmarkOptions(other, queries, seconds, withPeers, measures, suites);
    }

    /** The arguments that give a child JVM the same settings, and one task. */
    String[] forChild(String task) {
        List<String> arguments =
                new ArrayList<>(List.of("--scale=" + scale, "--queries=" + queries, "--seconds=" + seconds, task));
        if (!withPeers) {
            arguments.add("--no-peers");
        }
        return arguments.toArray(String[]::new);
    }

    List<NamedQuery> choose(List<NamedQuery> all) {
        return all.stream()
                .filter(query -> queries.matcher(query.name()).find())
                .toList();
    }

    private static String take(List<String> arguments, String prefix, String otherwise) {
        List<String> given = arguments.stream()
                .filter(argument -> argument.startsWith(prefix))
                .toList();
        arguments.removeAll(given);
        return given.isEmpty() ? otherwise : given.get(given.size() - 1).substring(prefix.length());
    }
}
