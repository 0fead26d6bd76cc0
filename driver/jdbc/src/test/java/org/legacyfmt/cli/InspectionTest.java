package org.legacyfmt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.cli.Run.DEMO;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.packages.SamplePackage;
import org.legacyfmt.testing.q.QWriter;

/** {@code info}, {@code tables}, {@code describe} and {@code verify}. */
class InspectionTest {
    @TempDir
    private Path folder;

    @Test
    void infoGivesFormatsSizesAndRowCounts() throws IOException {
        Path sales = DEMO.resolve("sales.hyper");

        assertThat(Run.of("info", DEMO, "--format=csv").lines())
                .contains("sales,\"Tableau Hyper, format 2\"," + Files.size(sales) + "," + sales)
                .anyMatch(line -> line.startsWith("market,\"q/kdb+, partitioned by date\","))
                .anyMatch(line -> line.startsWith("sales,Extract,orders,2000,"))
                .anyMatch(line -> line.startsWith("shop,main,products,12,"));
    }

    @Test
    void infoGivesEachExtractOfAPackageItsOwnMemberAndSize() {
        Path book = SamplePackage.write(folder.resolve("book.twbx"));

        assertThat(Run.of("info", book, "--format=csv").lines())
                .contains("Beans,\"Tableau Hyper, format 4\"," + SamplePackage.beans().length + "," + book + ","
                        + SamplePackage.BEANS)
                .anyMatch(line -> line.startsWith(book + " (" + SamplePackage.TARGETS + "),26,it is a CSV file"));
    }

    @Test
    void systemTablesAreListedOnRequest() {
        assertThat(Run.of("tables", DEMO).out()).contains("products").doesNotContain("sqlite_master");
        assertThat(Run.of("tables", DEMO, "--all").out()).contains("products", "sqlite_master");
    }

    @Test
    void anUnreadableTableIsListedWithItsFault() {
        assertThat(Run.of("tables", TestDatabases.path("sqlite1/damaged")).lines())
                .anyMatch(line -> line.matches(".*\\| +NULL \\| NULL +\\| .* is damaged.*"))
                .endsWith("(4 tables)");
    }

    @Test
    void describeShowsTypesKeysAttributesAndPartitions() {
        assertThat(Run.of("describe", DEMO, "PRODUCTS", "--format=csv").lines())
                .anyMatch(line -> line.startsWith("price,\"DECIMAL("))
                .contains("primary key,id,\"\"");
        assertThat(Run.of("describe", TestDatabases.path("q/three-days"), "trade", "--format=csv")
                        .lines())
                .anyMatch(line -> line.matches("sym,VARCHAR,.*symbol.*parted.*"))
                .anyMatch(line -> line.matches("2024\\.01\\.03,3,\\d+,\"\""));
    }

    @Test
    void describeAbridgesManyPartitionsButNotTheirFaults() throws IOException {
        QWriter database = new QWriter(folder);
        for (int day = 10; day < 30; day++) {
            database.partition("2024.01." + day, "t", "x long").row(day).close();
        }
        assertThat(Run.of("describe", folder, "t").out())
                .contains("2024.01.14", "2024.01.25", "20 parts, 20 rows", "--all")
                .doesNotContain("2024.01.15", "2024.01.24");
        assertThat(Run.of("describe", folder, "t", "--all").out()).contains("2024.01.15");

        Files.write(folder.resolve("2024.01.20/t/x"), new byte[3]);
        assertThat(Run.of("describe", folder, "t").out()).contains("2024.01.20").doesNotContain("19 rows");
    }

    @Test
    void describeTakesANameWithOrWithoutQuotes() {
        Path file = folder.resolve("db.hyper");
        try (HyperWriter database = new HyperWriter(file)) {
            database.schema("s").table("a.csv", "x int").row(1);
            database.schema("v.2").table("b", "x int").row(1);
        }
        for (String name : List.of("a.csv", "s.a.csv", "db.s.a.csv", "\"a.csv\"", "S.\"a.csv\"")) {
            assertThat(Run.of("describe", file, name).lines()).startsWith("db.s.a.csv");
        }
        assertThat(Run.of("describe", file, "\"v.2\".b").lines()).startsWith("db.v.2.b");
        assertThat(Run.of("describe", DEMO, "shop.prodcts").failure(1)).contains("did you mean \"products\"");
    }

    @Test
    void verifyPassesSoundDatabases() {
        assertThat(Run.of("verify", DEMO).lines())
                .contains("ok          market.trade", "ok          sales.orders", "ok          shop.products")
                .last()
                .asString()
                .endsWith("no faults)");
    }

    @Test
    void verifyListsEveryFaultOfEveryDatabase() throws IOException {
        Path days = TestDatabases.copy("q/three-days", folder);
        cut(days.resolve("2024.01.02/trade/price"), 8);
        cut(days.resolve("2024.01.04/trade/size"), 8);
        cut(TestDatabases.copy("demo/sales.hyper", folder), 100_000);
        TestDatabases.copy("sqlite1/killed", folder);

        Run run = Run.of("verify", folder, "--format=csv");

        assertThat(run.exitCode()).isOne();
        assertThat(run.out().lines())
                .anyMatch(line -> line.matches("sales,,,damaged,.*"))
                .anyMatch(line -> line.matches("killed,main,jobs,damaged,.*index.*"))
                .anyMatch(line -> line.matches("three-days,main,trade,damaged,.*2024\\.01\\.02.*"))
                .anyMatch(line -> line.matches("three-days,main,trade,damaged,.*2024\\.01\\.04.*"))
                .contains("three-days,main,origin,ok,")
                .doesNotHaveDuplicates();
    }

    private static void cut(Path file, int lostBytes) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - lostBytes));
    }
}
