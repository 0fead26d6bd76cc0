package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.testing.hyper.HyperInterval;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.scan.Scans;

/** A table {@code t} of random columns after a first that numbers the rows, with some rows deleted. */
record RandomTable(List<RandomColumn> types, List<List<Object>> rows, BitSet deleted) {
    static RandomTable of(Random random, List<RandomColumn> types, int size) {
        List<List<Object>> columns =
                types.stream().map(type -> type.values(random, size)).toList();
        List<List<Object>> rows = new ArrayList<>();
        BitSet deleted = new BitSet();
        int deleteOneIn = List.of(Integer.MAX_VALUE, 500, 3).get(random.nextInt(3));
        for (int number = 0; number < size; number++) {
            List<Object> row = new ArrayList<>(List.of((long) number));
            for (List<Object> column : columns) {
                row.add(column.get(number));
            }
            rows.add(row);
            deleted.set(number, random.nextInt(deleteOneIn) == 0);
        }
        return new RandomTable(types, rows, deleted);
    }

    static RandomTable of(Random random) {
        List<RandomColumn> types = random.ints(1 + random.nextInt(12), 0, RandomColumn.values().length)
                .mapToObj(index -> RandomColumn.values()[index])
                .toList();
        return of(
                random,
                types,
                random.nextInt(List.of(4, 40, 40, 400, 400, 400, 400, 5000).get(random.nextInt(8))));
    }

    List<String> declarations() {
        List<String> declarations = new ArrayList<>(List.of("id int not null"));
        types.forEach(type -> declarations.add("c" + declarations.size() + " " + type.sql()));
        return declarations;
    }

    /** Writes it in a random format, and returns the schemes that were picked. */
    Set<Integer> write(Path file, Random random) {
        HyperWriter writer = new HyperWriter(file, random.nextInt(5)).randomSchemes(random);
        try (writer) {
            HyperTableWriter table = writer.table("t", declarations().toArray(String[]::new));
            table.plainBlocks(random.nextInt(6) == 0);
            rows.forEach(
                    row -> table.row(row.stream().map(RandomTable::forWriter).toArray()));
            deleted.stream().forEach(row -> table.delete(row, row));
            // Deletions at the end may leave no tombstones.
            table.cutTail(Math.max(0, rows.size() - 1 - Math.max(0, deleted.previousClearBit(rows.size() - 1))));
        }
        return writer.schemesUsed();
    }

    List<List<Object>> liveRows() {
        return IntStream.range(0, rows.size())
                .filter(row -> !deleted.get(row))
                .mapToObj(rows::get)
                .toList();
    }

    /** Scans with random filters, cold and then warm, and expects every row that they accept. */
    void assertFiltersLoseNoRow(FormatTable table, Random random) {
        int column = 1 + random.nextInt(types.size());
        List<Object> candidates = new ArrayList<>(types.get(column - 1).values(random, 3));
        rows.stream().limit(12).forEach(row -> candidates.add(row.get(column)));
        candidates.removeIf(Objects::isNull);
        ColumnFilter filter = candidates.isEmpty() || Scans.type(table, column).collation() != null
                ? List.of(ColumnFilter.ONLY_NULL, ColumnFilter.NOT_NULL).get(random.nextInt(2))
                : filter(random, candidates);
        List<Object> wanted = liveRows().stream()
                .filter(row -> filter.accepts(row.get(column)))
                .map(row -> row.get(0))
                .toList();
        for (int pass = 0; pass < 2; pass++) {
            assertThat(Scans.rows(table, new ScanRequest(List.of(0, column), Map.of(column, filter))).stream()
                            .filter(row -> filter.accepts(row.get(1)))
                            .map(row -> row.get(0))
                            .sorted()
                            .toList())
                    .as("%s in %s", filter, types.get(column - 1))
                    .isEqualTo(wanted);
        }
    }

    /** Rows in a form in which equal values are equal. */
    static List<List<Object>> comparable(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream().map(RandomTable::comparable).toList())
                .toList();
    }

    static Object comparable(Object value) {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    }

    private static ColumnFilter filter(Random random, List<Object> candidates) {
        Object value = candidates.get(random.nextInt(candidates.size()));
        return switch (random.nextInt(8)) {
            case 0 -> ColumnFilter.above(value, random.nextBoolean());
            case 1 -> ColumnFilter.below(value, random.nextBoolean());
            case 2 -> filter(random, candidates).and(filter(random, candidates));
            case 3 -> filter(random, candidates).or(filter(random, candidates));
            case 4 -> ColumnFilter.ONLY_NULL;
            default -> ColumnFilter.anyOf(List.of(value));
        };
    }

    private static Object forWriter(Object value) {
        return value instanceof Interval interval
                ? new HyperInterval(
                        interval.months(), interval.days(), interval.time().dividedBy(ChronoUnit.MICROS.getDuration()))
                : value;
    }
}
