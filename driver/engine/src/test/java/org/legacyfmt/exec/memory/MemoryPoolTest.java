package org.legacyfmt.exec.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;

class MemoryPoolTest {
    private static final int MB = 1 << 20;

    private final MemoryPool pool = MemoryPool.open(32 * MB + 32 * 1024, this);

    private record Block(long retainedBytes) implements Cache.Entry {}

    @AfterEach
    void close() {
        pool.close();
    }

    @Test
    void aRepeatedScanLargerThanTheCacheKeepsFindingWhatFits() {
        assertThat(scan("a", 50)).isEqualTo(50);
        assertThat(scan("a", 50)).isEqualTo(18);
        assertThat(scan("a", 50)).isEqualTo(18);
    }

    @Test
    void whatIsNoLongerUsedGivesWayToWhatIs() {
        scan("a", 32);
        scan("b", 32);
        scan("b", 32);

        assertThat(scan("b", 32)).isZero();
    }

    @Test
    void theCacheYieldsToOperators() {
        try (Account account = new Account(pool.startQuery(), Cancellation.NEVER)) {
            scan("a", 32);
            account.newReservation().hold(30 * MB, "a test");

            assertThat(scan("a", 32)).isEqualTo(30);
        }
    }

    @Test
    void anOperatorThatCanSpillLeavesRoomForOthers() {
        try (Account first = new Account(pool.startQuery(), Cancellation.NEVER);
                Account second = new Account(pool.startQuery(), Cancellation.NEVER)) {
            Reservation reservation = first.newReservation();

            assertThat(reservation.tryHold(24 * MB)).isFalse();
            assertThat(reservation.tryHold(20 * MB)).isTrue();
            assertThat(second.newReservation().tryHold(8 * MB)).isTrue();
        }
    }

    @Test
    void connectionsTogetherStayUnderHalfTheHeap() {
        long third = Runtime.getRuntime().maxMemory() / 3;
        try (MemoryPool one = MemoryPool.open(Long.MAX_VALUE, this);
                MemoryPool other = MemoryPool.open(Long.MAX_VALUE, this)) {
            new Account(one.startQuery(), Cancellation.NEVER).newReservation().hold(third, "a test");

            assertThatThrownBy(() -> new Account(other.startQuery(), Cancellation.NEVER)
                            .newReservation()
                            .hold(third, "a test"))
                    .hasMessageContaining("memoryLimit");
        }
    }

    @Test
    void aBlockThatOneConnectionLoadedServesAnother() {
        try (MemoryPool other = MemoryPool.open(8 * MB, this)) {
            other.get(List.of("a", 0), Block.class, () -> new Block(MB));
            assertThat(scan("a", 2)).isEqualTo(1);
        }
        assertThat(scan("a", 2)).isEqualTo(1);
    }

    @Test
    void connectionsThatAskAtOnceShareOneCopyOfALargeValue() {
        AtomicInteger loads = new AtomicInteger();
        List<CompletableFuture<Block>> asked = IntStream.range(0, 4)
                .mapToObj(i -> inThread(() -> {
                    try (MemoryPool own = MemoryPool.open(MB, this)) {
                        return own.share("sym", Block.class, 4 * MB, () -> {
                            loads.incrementAndGet();
                            return new Block(4 * MB);
                        });
                    }
                }))
                .toList();
        assertThat(asked)
                .allSatisfy(
                        each -> assertThat(each.join()).isSameAs(asked.get(0).join()));
        assertThat(loads).hasValue(1);
    }

    @Test
    void buffersWaitForAStatementThatIsRunning() {
        long half = ProcessMemory.CAPACITY / 2;
        QueryMemory first = pool.startQuery();
        CompletableFuture<Boolean> isWaiting = new CompletableFuture<>();
        CompletableFuture<Long> second = first.asReader(Cancellation.NEVER, () -> {
            first.reserveBuffers(half + MB, "a test", Cancellation.NEVER);
            CompletableFuture<Long> granted = inThread(() -> {
                pool.startQuery().reserveBuffers(half, "a test", () -> isWaiting.complete(true));
                return ProcessMemory.INSTANCE.used();
            });
            CompletableFuture.anyOf(isWaiting, granted).join();
            first.close();
            return granted;
        });
        assertThat(isWaiting).isCompleted();
        assertThat(second.join()).isLessThan(2 * half);
    }

    @Test
    void buffersDoNotWaitForAResultThatTheSameThreadHasLeftOpen() {
        Cancellation mustNotWait = () -> {
            throw new AssertionError("It waited");
        };
        pool.startQuery().reserveBuffers(ProcessMemory.CAPACITY, "a test", mustNotWait);
        pool.startQuery().reserveBuffers(MB, "a test", mustNotWait);
        assertThatThrownBy(() -> pool.startQuery().reserveBuffers(ProcessMemory.CAPACITY, "a test", mustNotWait))
                .hasMessageContaining("close other result sets");
    }

    private static <T> CompletableFuture<T> inThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    /** One statement that reads blocks of a megabyte. Returns how many had to be loaded. */
    private int scan(String file, int blocks) {
        pool.startQuery().close();
        AtomicInteger loads = new AtomicInteger();
        for (int block = 0; block < blocks; block++) {
            pool.get(List.of(file, block), Block.class, () -> {
                loads.incrementAndGet();
                return new Block(MB);
            });
        }
        return loads.get();
    }
}
