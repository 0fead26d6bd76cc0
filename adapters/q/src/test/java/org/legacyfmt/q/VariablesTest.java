package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/** Saved values that are no tables. */
class VariablesTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fe20 0700 00000000 0000000000000000 0100000000000000 0200000000000000 | value BIGINT | [[1], [2]]",
                "ff01 0b00 00000000 6100 6200 | value VARCHAR | [[a], [b]]",
                "ff01 f9 2a00000000000000 | value BIGINT | [[42]]",
                "ff01 f5 6100 | value VARCHAR | [[a]]",
                "ff01 0000 02000000 0a00 02000000 6869 0a00 00000000 | value VARCHAR | [[hi], []]",
                "ff01 63 0b00 02000000 6100 6200 0600 02000000 01000000 00000080 | key VARCHAR, value INTEGER | [[a, 1], [b, null]]",
                "ff01 63 0500 01000000 0700 0000 01000000 0500 02000000 0100 0200 | key SMALLINT, value SMALLINT ARRAY | [[7, [1, 2]]]",
                "ff01 63 0b00 01000000 6100 6200 63 0b00 01000000 6e00 0000 01000000 0400 01000000 09 | key VARCHAR, n SMALLINT | [[a, 9]]"
            })
    void aSavedValueIsATable(String bytes, String columns, String rows) {
        Folders.write(root.resolve("v"), Folders.hex(bytes));

        for (Path path : List.of(root, root.resolve("v"))) {
            FormatTable variable = Scans.table(path, "v");
            assertThat(variable.type()).isEqualTo(TableType.VARIABLE);
            assertThat(variable.definition().visibleColumns())
                    .map(column -> column.name() + " " + column.type())
                    .containsExactly(columns.split(", "));
            assertThat(Scans.rows(variable)).hasToString(rows);
        }
    }

    @Test
    void theDefaultDomainIsNoVariable() {
        new QWriter(root).splayed("t", "s symbol").row("a").close();

        assertThat(Scans.tableNames(Scans.open(root))).containsExactly("t");
        assertThat(Folders.unread(root)).isEmpty();
    }

    @Test
    void aListThatIsCutBetweenItemsIsDamaged() {
        Folders.write(root.resolve("v"), Folders.hex("ff01 0b00 03000000 6100 6200"));

        assertFault(() -> Scans.rows(Scans.table(root, "v")), Fault.DAMAGED, "2 of 3");
    }
}
