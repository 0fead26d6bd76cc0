package org.legacyfmt.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** A Markdown table of times, each with its ratio to the last column's. Rows are printed as they come. */
final class RatioTable {
    private final List<double[]> rows = new ArrayList<>();

    RatioTable(String title, String... contenders) {
        List<String> headings = new ArrayList<>(List.of("query"));
        Arrays.stream(contenders).forEach(name -> headings.add(name + ", ms"));
        Arrays.stream(contenders, 0, contenders.length - 1)
                .forEach(name -> headings.add(contenders.length == 2 ? "ratio" : "ratio, " + name));
        printHeader(title, headings);
    }

    static void printHeader(String title, List<String> headings) {
        System.out.println("\n### " + title + "\n");
        printRow(headings);
        System.out.println("| --- |" + " ---: |".repeat(headings.size() - 1));
    }

    static void printRow(List<String> cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }

    static String number(double value) {
        return String.format(Locale.ROOT, value < 10 ? "%.2f" : "%,.0f", value);
    }

    void add(String name, double... millis) {
        rows.add(millis);
        print(name, millis);
    }

    void addGeometricMean() {
        summarise(
                "**geometric mean**",
                times -> Math.exp(times.map(Math::log).average().orElseThrow()));
    }

    void addTotal() {
        summarise("**total**", DoubleStream::sum);
    }

    private void summarise(String name, ToDoubleFunction<DoubleStream> summary) {
        double[] millis = new double[rows.get(0).length];
        Arrays.setAll(millis, column -> summary.applyAsDouble(rows.stream().mapToDouble(row -> row[column])));
        print(name, millis);
    }

    private static void print(String name, double[] millis) {
        List<String> cells = new ArrayList<>(List.of(name));
        Arrays.stream(millis).forEach(time -> cells.add(number(time)));
        Arrays.stream(millis, 0, millis.length - 1)
                .forEach(time -> cells.add(number(time / millis[millis.length - 1])));
        printRow(cells);
    }
}
