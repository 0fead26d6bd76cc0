package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;

class LeaksIT {
    private static final int CYCLES = 10_000;
    private static final int WARM_UP_CYCLES = 600;

    /** 400 bytes a cycle. */
    private static final long HEAP_ALLOWANCE = 4_000_000;

    @TempDir
    private Path temp;

    @TempDir
    private Path folder;

    @Test
    void openQueryCloseLeavesNoDescriptorThreadFileOrHeap() throws Exception {
        Path workbook = folder.resolve("sales.twbx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(workbook))) {
            zip.putNextEntry(new ZipEntry("Data/sales.hyper"));
            Files.copy(TestDatabases.path("demo/sales.hyper"), zip);
        }
        cycle(WARM_UP_CYCLES, workbook);
        long heap = usedHeap();
        int descriptors = openFiles().size();

        cycle(CYCLES, workbook);

        assertThat(openFiles()).hasSizeLessThanOrEqualTo(descriptors);
        assertThat(lastingThreads()).isEmpty();
        assertThat(temp).isEmptyDirectory();
        assertThat(usedHeap() - heap).isLessThan(HEAP_ALLOWANCE);
    }

    /** A thread whose work is done may need a moment more to end. */
    static List<String> lastingThreads() throws InterruptedException {
        for (int attempt = 0; attempt < 20 && !Leftovers.threads().isEmpty(); attempt++) {
            Thread.sleep(100);
        }
        return Leftovers.threads();
    }

    /** Closes only the connection, with its result half read. No two cycles have the same SQL. */
    private void cycle(int count, Path workbook) throws SQLException {
        List<Path> databases = List.of(TestDatabases.path("demo/shop"), TestDatabases.path("demo/market"), workbook);
        List<String> tables = List.of("products", "trade", "orders");
        for (int i = 0; i < count; i++) {
            try (Connection connection = Queries.connect(databases.get(i % 3), "tempDirectory=" + temp)) {
                ResultSet result =
                        connection.createStatement().executeQuery("SELECT " + i + ", * FROM " + tables.get(i % 3));
                assertThat(result.next()).isTrue();
                assertThat(result.getInt(1)).isEqualTo(i);
            }
        }
    }

    /** Leaves out the system's own files, which the JVM's threads open for a moment whenever they like. */
    private static List<Path> openFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path descriptor : Leftovers.list(Path.of("/proc/self/fd"))) {
            try {
                files.add(Files.readSymbolicLink(descriptor));
            } catch (NoSuchFileException expected) {
                // It has been closed since it was listed.
            }
        }
        files.removeIf(file -> file.startsWith("/proc") || file.startsWith("/sys"));
        return files;
    }

    private static long usedHeap() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
