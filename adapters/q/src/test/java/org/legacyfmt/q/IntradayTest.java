package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/** Databases with a further level of folders in each partition. */
class IntradayTest {
    private static final LocalDate FIRST = LocalDate.of(2024, 1, 2);
    private static final LocalDate SECOND = LocalDate.of(2024, 1, 3);

    @TempDir
    Path root;

    @Test
    void numberedFoldersAreAColumnThatPrunes() {
        QWriter db = new QWriter(root);
        db.partition("2024.01.02", "t", "s symbol").row("merged").close();
        db.partition("2024.01.03/10", "t", "s symbol").row("ten").close();
        db.partition("2024.01.03/9", "t", "s symbol").row("nine").close();
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.visibleNames(table)).containsExactly("date", "int", "s");
        assertThat(Scans.rows(table))
                .containsExactly(row(FIRST, null, "merged"), row(SECOND, 9L, "nine"), row(SECOND, 10L, "ten"));
        assertThat(Scans.rows(table, Map.of(1, ColumnFilter.above(9L, false))))
                .containsExactly(row(SECOND, 10L, "ten"));
        assertThat(Folders.unread(root)).isEmpty();
        assertThat(Scans.column(Scans.table(root.resolve("2024.01.03/9/t"), "t"), 0))
                .containsExactly("nine");
    }

    @Test
    void foldersOfSymbolsAreAColumnThatPrunes() {
        QWriter db = new QWriter(root);
        db.splayed("2024.01.02/t/BRK_B", "sym symbol", "n long").row("BRK.B", 1).close();
        db.splayed("2024.01.02/t/7203", "sym symbol", "n long").row("7203", 2).close();
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.visibleNames(table)).containsExactly("date", "symbol", "sym", "n");
        assertThat(Scans.rows(table)).containsExactly(row(FIRST, "7203", "7203", 2L), row(FIRST, "BRK_B", "BRK.B", 1L));
        assertThat(Scans.rows(table, Map.of(1, ColumnFilter.anyOf(List.of("7203")))))
                .hasSize(1);
        assertThat(Folders.unread(root)).isEmpty();
        assertThat(Scans.column(Scans.table(root.resolve("2024.01.02/t"), "7203"), 0))
                .containsExactly("7203");
    }

    @Test
    void eachDayMayHaveADomainOfItsOwn() {
        new QWriter(root).splayed("ref", "s symbol").row("root").close();
        new QWriter(root.resolve("2024.01.02"))
                .partition("9", "t", "s symbol")
                .row("a")
                .close();
        new QWriter(root.resolve("2024.01.03"))
                .partition("9", "t", "s symbol")
                .row("b")
                .close();

        assertThat(Scans.column(Scans.table(root, "t"), 2)).containsExactly("a", "b");
    }

    @Test
    void aShareWithoutItsListIsDamageExceptOnTheNewestDay() throws IOException {
        for (String folder : List.of("2024.01.02/9", "2024.01.03/9", "2024.01.03/10")) {
            new QWriter(root).partition(folder, "t", "n long").row(0).close();
        }
        Files.delete(root.resolve("2024.01.03/10/t/.d"));
        assertThat(Scans.rows(Scans.table(root, "t"))).hasSize(2);
        assertThat(Folders.unread(root)).containsExactly("2024.01.03/10/t");

        Files.delete(root.resolve("2024.01.02/9/t/.d"));
        assertFault(() -> Scans.rows(Scans.table(root, "t")), Fault.DAMAGED, "no .d");
    }
}
