package org.legacyfmt.q;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/** What a database says of the data in its folders that no table shows. */
class UnreadDataTest {
    @TempDir
    Path root;

    private QWriter db;

    @BeforeEach
    void writeDatabase() {
        db = new QWriter(root);
        db.partition("2024.01.02", "t", "s symbol", "note string").row("a", "x").close();
        db.partition("2024.01.03", "t", "s symbol", "note string").row("b", "y").close();
        db.flat("flat", "n long").row(1).close();
    }

    @Test
    void scriptsImagesAndLitterAreNoData() {
        for (String name :
                List.of("init.q", "DONE", "2024.01.02/.DS_Store", "2024.01.02/t/._s", "2024.01.02/html/a.html")) {
            Folders.write(root.resolve(name), name.equals("DONE") ? new byte[0] : "litter".getBytes(UTF_8));
        }
        Folders.write(root.resolve("2024.01.02/chart.jpg"), Folders.hex("ffd8ffe0 0010 4a464946 00"));
        Folders.write(root.resolve("2024.01.03/notes.txt"), Folders.hex("fffe 6100 6200"));
        Folders.write(root.resolve("function"), Folders.hex("ff01 64 00 0a00 03000000 7b787d"));

        assertThat(Folders.unread(root)).isEmpty();
        assertThat(Scans.tableNames(Scans.open(root))).containsExactly("flat", "t");
    }

    @ParameterizedTest
    @CsvSource({
        "2024.01.02.bak/t, 2024.01.02.bak",
        "old_2024.01.02/t, old_2024.01.02",
        "2024.01.02/backup/t, 2024.01.02/backup",
        "2024.01.02/a/b/c/t, 2024.01.02/a",
        "2024.01.02/t/inner, 2024.01.02/t/inner",
        "2024.01.02/.t, 2024.01.02/.t",
        "2024.01.02/t$, 2024.01.02/t$",
        "2024.01.09/1/2/t, 2024.01.09/1",
        "old$/t, old$"
    })
    void tablesWhereNoneBelongsAreNamed(String table, String named) {
        db.splayed(table, "n long").row(1).close();

        assertThat(Folders.unread(root)).containsExactly(named);
        assertThat(Scans.snapshot(root).unread().get(0).bytes()).isPositive();
        assertThat(Scans.rows(Scans.table(root, "t"))).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aFlatFileCutToAFewBytesIsNamed(int length) {
        byte[] start = Arrays.copyOf(Folders.read(root.resolve("flat")), length);
        Folders.write(root.resolve("flat"), start);
        Folders.write(root.resolve("2024.01.02/other"), start);
        Folders.write(root.resolve("zipped"), Arrays.copyOf("kxzipped".getBytes(UTF_8), 4 + length));

        assertThat(Folders.unread(root)).containsExactly("2024.01.02/other", "flat", "zipped");
    }

    @Test
    void anEmptiedTableFolderIsNamed() throws IOException {
        Folders.delete(root.resolve("2024.01.02/t"));
        Files.createDirectory(root.resolve("2024.01.02/t"));

        assertThat(Folders.unread(root)).containsExactly("2024.01.02/t");
    }

    @Test
    void aColumnThatTheListLeavesOutIsNamedAndOpensAlone() {
        db.partition("2024.01.02", "t", "s symbol").row("a").close();

        assertThat(Folders.unread(root)).containsExactly("2024.01.02/t/note");
        assertThat(Scans.rows(Scans.table(root.resolve("2024.01.02/t/note"), "note")))
                .containsExactly(row("x"));
    }

    @Test
    void whatLiesInASegmentBesideItsPartitionsIsNamed() throws IOException {
        db.partition("disks/a/2024.01.04", "t", "s symbol").row("c").close();
        db.splayed("disks/a/ref", "n long").row(1).close();
        db.splayed("disks/b/2024.01.05/t", "n long").row(1).close();
        Folders.write(root.resolve("disks/a/2024.01.04/orders.csv"), "a,b".getBytes(UTF_8));
        Files.writeString(root.resolve("par.txt"), "disks/a\n");

        assertThat(Folders.unread(root))
                .containsExactly("2024.01.02", "2024.01.03", "disks/a/2024.01.04/orders.csv", "disks/a/ref", "disks/b");

        Files.writeString(root.resolve("par.txt"), "disks/a\ndisks/b\n.\n");
        assertThat(Folders.unread(root)).containsExactly("disks/a/2024.01.04/orders.csv", "disks/a/ref");
        assertThat(Scans.rows(Scans.table(root, "t"))).hasSize(4);
    }
}
