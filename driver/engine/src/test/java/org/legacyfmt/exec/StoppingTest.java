package org.legacyfmt.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** Stopping, failing and cleaning up. */
@Timeout(60)
class StoppingTest {
    private static final AggregateCall COUNT = AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of());
    private static final MemoryTable TABLE = MemoryTable.numbered(20, 3000);
    private static final Plan PAIRS = cross(TABLE.scan(1), TABLE.scan(1));
    private static final Plan RUNAWAY = new Plan.Aggregate(cross(PAIRS, TABLE.scan(1)), List.of(), List.of(COUNT));
    private static final Plan SORT = new Plan.Sort(
            new Plan.Union(Collections.nCopies(4, TABLE.scan())), List.of(new SortKey(2, true, false)), Long.MAX_VALUE);

    @TempDir
    Path temp;

    private Engine engine;

    @BeforeEach
    void open() {
        engine = new Engine(new Settings(4, 1 << 20, true), new TempFolder(temp));
    }

    @AfterEach
    void nothingIsLeft() throws IOException {
        engine.close();
        assertThat(spillFiles()).isEmpty();
        assertThat(TABLE.stillOpen).hasValue(0);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("legacyfmt-worker"));
    }

    @Test
    void cancellationStopsOperatorsThatWouldNeverEnd() {
        Plan one = new Plan.Values(List.of(DataType.BIGINT), List.of(List.of(1L)));
        Plan forever = new Plan.Recursion("r", one, new Plan.WorkTable("r", one.types()), List.of());
        Plan nothing = new Plan.Filter(PAIRS, Constant.FALSE);
        for (Plan plan : List.of(RUNAWAY, new Plan.Aggregate(forever, List.of(), List.of(COUNT)), nothing)) {
            AtomicInteger checks = new AtomicInteger();
            Cursor cursor = engine.execute(plan, () -> {
                if (checks.incrementAndGet() > 5000) {
                    throw new QueryException(SqlState.TIMEOUT, "Too late");
                }
            });

            assertThatThrownBy(cursor::next).hasMessage("Too late");
            assertThat(TABLE.stillOpen).hasValue(0);
        }
    }

    @Test
    void closingOrInterruptingStopsARunningStatementAndNoOther() throws InterruptedException {
        for (boolean interrupts : List.of(false, true)) {
            CountDownLatch running = new CountDownLatch(1000);
            Cursor cursor = engine.execute(RUNAWAY, running::countDown);
            AtomicReference<Throwable> failure = new AtomicReference<>();
            Thread reader = new Thread(() -> failure.set(Assertions.catchThrowable(cursor::next)));
            reader.start();
            running.await();

            if (interrupts) {
                reader.interrupt();
            } else {
                cursor.close();
            }
            reader.join();

            assertThat(((QueryException) failure.get()).state()).isEqualTo(SqlState.CANCELLED);
            assertThat(Results.of(TABLE.scan(1), engine)).hasSize(60_000);
        }
    }

    @Test
    void abandonedCursorsBlockNoOtherStatement() {
        for (int i = 0; i < 3; i++) {
            Cursor abandoned = engine.execute(i == 0 ? SORT : TABLE.scan(), Cancellation.NEVER);
            for (int batch = 0; batch < 4; batch++) {
                assertThat(abandoned.next()).isNotNull();
            }
        }

        assertThat(Results.of(SORT, engine)).isEqualTo(Reference.rows(SORT));
    }

    @Test
    void splitsThatFillTheHeapAreReadOneAtATime() {
        MemoryTable wide = MemoryTable.numbered(20, 3000);
        wide.heldBytes = Runtime.getRuntime().maxMemory() / 2;
        Plan sorted = new Plan.Sort(wide.scan(), List.of(new SortKey(1, true, false)), 5);
        Plan afterNarrowOnes = new Plan.Union(List.of(TABLE.scan(), wide.scan()));

        assertThat(Results.of(wide.scan(), engine)).isEqualTo(wide.rows());
        assertThat(Results.of(sorted, engine)).isEqualTo(Reference.rows(sorted));
        assertThat(wide.mostOpen).hasValue(1);
        assertThat(Results.of(afterNarrowOnes, engine)).isEqualTo(Reference.rows(afterNarrowOnes));
    }

    @Test
    void spillFilesGoWhenTheCursorCloses() throws IOException {
        try (Cursor cursor = engine.execute(SORT, Cancellation.NEVER)) {
            assertThat(cursor.next()).isNotNull();
            assertThat(spillFiles()).isNotEmpty();
        }
        assertThat(spillFiles()).isEmpty();
    }

    @Test
    void whatCannotSpillFailsNamingTheOptionAndFreesItsMemory() {
        AggregateCall all = AggregateCall.of(AggregateFunction.ARRAY_AGG, DataType.array(DataType.BIGINT), List.of(1));
        assertThatThrownBy(() -> Results.of(new Plan.Aggregate(TABLE.scan(), List.of(), List.of(all)), engine))
                .hasMessageContaining("memoryLimit")
                .isInstanceOfSatisfying(
                        QueryException.class, e -> assertThat(e.state()).isEqualTo(SqlState.OUT_OF_MEMORY));

        Plan byPart = new Plan.Window(TABLE.scan(), List.of(0), List.of(), List.of(WindowCall.Rank.CUME_DIST));
        assertThat(Results.of(new Plan.Limit(byPart, 0, 1), engine)).containsExactly(List.of(0L, 0L, 0L, 1.0));
    }

    @Test
    void aFailureThatWasOnlyReadAheadToDoesNotShow() {
        Expression failsInPartThree =
                new Call("f", DataType.BIGINT, List.of(new ColumnRef(0, DataType.BIGINT)), () -> (arguments, size) -> {
                    if (Values.get(DataType.BIGINT, arguments[0], 0).equals(3L)) {
                        throw new QueryException(SqlState.DIVISION_BY_ZERO, "Part three");
                    }
                    return arguments[0];
                });
        Plan project = new Plan.Project(TABLE.scan(), List.of(failsInPartThree));

        assertThat(Results.of(new Plan.Limit(project, 0, 9000), engine)).hasSize(9000);
        assertThatThrownBy(() -> Results.of(project, engine)).hasMessage("Part three");
    }

    private List<Path> spillFiles() throws IOException {
        try (Stream<Path> files = Files.walk(temp)) {
            return files.filter(file -> file.toString().endsWith(".tmp")).toList();
        }
    }

    private static Plan cross(Plan left, Plan right) {
        return new Plan.Join(JoinType.INNER, left, new Plan.Limit(right, 0, 5000), List.of(), null, false);
    }
}
