package org.legacyfmt.exec.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.Cache;

class MemoryPoolTest {
    private static final int MB = 1 << 20;

    private final MemoryPool pool = MemoryPool.open(32 * MB + 32 * 1024);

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
        scan("a", 32);
        try (Account account = new Account(pool)) {
            account.newReservation().hold(30 * MB, "a test");

            assertThat(scan("a", 32)).isEqualTo(30);
        }
    }

    @Test
    void anOperatorThatCanSpillLeavesRoomForOthers() {
        try (Account first = new Account(pool);
                Account second = new Account(pool)) {
            Reservation reservation = first.newReservation();

            assertThat(reservation.tryHold(24 * MB)).isFalse();
            assertThat(reservation.tryHold(20 * MB)).isTrue();
            assertThat(second.newReservation().tryHold(8 * MB)).isTrue();
        }
    }

    @Test
    void connectionsTogetherStayUnderHalfTheHeap() {
        long third = Runtime.getRuntime().maxMemory() / 3;
        try (MemoryPool one = MemoryPool.open(Long.MAX_VALUE);
                MemoryPool other = MemoryPool.open(Long.MAX_VALUE)) {
            new Account(one).newReservation().hold(third, "a test");

            assertThatThrownBy(() -> new Account(other).newReservation().hold(third, "a test"))
                    .hasMessageContaining("memoryLimit");
        }
    }

    /** One statement that reads blocks of a megabyte. Returns how many had to be loaded. */
    private int scan(String file, int blocks) {
        pool.startStatement();
        AtomicInteger loads = new AtomicInteger();
        for (int block = 0; block < blocks; block++) {
            pool.cache().get(List.of(file, block), Block.class, () -> {
                loads.incrementAndGet();
                return new Block(MB);
            });
        }
        return loads.get();
    }
}
