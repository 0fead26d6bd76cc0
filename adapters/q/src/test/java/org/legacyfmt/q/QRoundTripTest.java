package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.q.RandomValues.comparable;
import static org.legacyfmt.q.RandomValues.pick;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.testing.q.ElementType;
import org.legacyfmt.testing.q.Generation;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

class QRoundTripTest {
    @Property(tries = 120, seed = "20240102", shrinking = ShrinkingMode.OFF)
    void randomTablesReadBackAsWritten(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> specs = new ArrayList<>();
        List<Supplier<Object>> generators = new ArrayList<>();
        for (int column = random.nextInt(4); column >= 0; column--) {
            ElementType type = pick(List.of(ElementType.values()), random);
            boolean list = random.nextInt(3) == 0;
            String symbolForm = type == ElementType.SYMBOL ? pick(List.of("", " plain", " in other"), random) : "";
            specs.add("c" + column + " " + RandomValues.typeName(type) + (list ? " list" : symbolForm));
            generators.add(() -> list ? RandomValues.vector(type, random) : RandomValues.nullable(type, random));
        }
        List<List<Object>> rows = Stream.generate(
                        () -> generators.stream().map(Supplier::get).toList())
                .limit(pick(List.of(0, 1, 7, 300, 2046, 2047, 4500), random))
                .toList();
        Folders.withTemporary(root -> {
            QWriter db = new QWriter(root)
                    .generation(pick(List.of(Generation.values()), random))
                    .compression(RandomValues.compression(random));
            String[] columns = specs.toArray(String[]::new);
            (random.nextBoolean() ? db.splayed("t", columns) : db.keyed("t", random.nextInt(columns.length), columns))
                    .rows(rows)
                    .close();

            FormatTable table = Scans.table(root, "t");
            assertThat(comparable(Scans.rows(table))).as("%s", specs).isEqualTo(comparable(rows));
            assertChosenRowsAgree(table, random);
        });
    }

    /** Choosing rows gives the same values as reading all, whichever is asked for first, and disturbs neither. */
    private static void assertChosenRowsAgree(FormatTable table, Random random) {
        Scans.forEachBatch(table, ScanRequest.of(table.visiblePositions()), batch -> {
            int[] rows = IntStream.range(0, batch.size())
                    .filter(row -> random.nextInt(5) == 0)
                    .toArray();
            for (int column : table.visiblePositions()) {
                DataType type = table.definition().visibleColumns().get(column).type();
                if (random.nextBoolean()) {
                    batch.column(column);
                }
                Vector chosen = batch.column(column, rows, rows.length);
                Vector expected = batch.column(column).take(rows, rows.length);
                assertThat(values(type, chosen)).isEqualTo(values(type, expected));
            }
        });
    }

    private static List<Object> values(DataType type, Vector vector) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> comparable(Values.get(type, vector, row)))
                .toList();
    }
}
