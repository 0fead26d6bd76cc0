package org.legacyfmt.sqlite1;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.column;
import static org.legacyfmt.testing.scan.Scans.table;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.GdbmWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.legacyfmt.testing.sqlite1.TableWriter;

class LargeFilesTest {
    @TempDir
    Path folder;

    @Test
    void aTableOfManyRegionsHasSeveralSplitsAndOneTypeThroughout() {
        String longerThanARegion = "y".repeat(5 << 20);
        List<String> ids = IntStream.range(0, 6000)
                .mapToObj(id -> id == 5999 ? "last" : Integer.toString(id))
                .toList();
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            TableWriter table = database.table("t", "id int", "body text");
            ids.forEach(id -> table.row(id, id.equals("3000") ? longerThanARegion : "x".repeat(1500)));
        }
        FormatTable table = table(Scans.open(folder, new KeepingCache()), "t");

        assertThat(table.planScan(ScanRequest.of(List.of(0))).parts().get(0).splits())
                .hasSize(2);
        assertThat(column(table, 0)).isEqualTo(ids);
        assertThat(column(table, 1).indexOf(longerThanARegion)).isEqualTo(3000);
    }

    @Test
    @EnabledOnOs(OS.LINUX) // The hole in the file takes no space there.
    void readsBeyondFourGibibytes() {
        Path file = folder.resolve("far.db");
        try (GdbmWriter writer = new GdbmWriter(
                file, new GdbmStyle(BIG_ENDIAN, GdbmStyle.Layout.WIDE, GdbmStyle.Magic.SIZED, 512, false))) {
            writer.put(bytes("near"), bytes("1")).skip(5L << 30).put(bytes("far"), bytes("2"));
        }

        assertThat(column(table(file, "far"), 0)).containsExactly(bytes("near"), bytes("far"));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
