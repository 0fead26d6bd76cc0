package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.testing.tde.TdeColumn;
import org.legacyfmt.testing.tde.TdeWriter;

/** A {@code .tde} file against the same rows in a Hyper file, both through the driver. */
record TdeSuite(Workspace workspace) implements Suite {
    /** As Tableau would store the columns of sales. The format has no decimals, so prices are doubles in both files. */
    private static final List<String> DECLARATIONS = List.of(
            "long delta",
            "date array rle",
            "long for",
            "short for",
            "varchar(255,1) dict",
            "varchar(255,1) dict",
            "tiny for",
            "double",
            "double",
            "varchar(255,1)");

    @Override
    public void generate() throws IOException, SQLException {
        tdeFile();
        Sales.hyperFileWithoutDecimals(workspace);
    }

    @Override
    public void measure() throws Exception {
        Path tde = tdeFile();
        Path hyper = Sales.hyperFileWithoutDecimals(workspace);
        Sales.race("TDE", () -> Engines.legacyfmt(tde), "legacyfmt on Hyper", () -> Engines.legacyfmt(hyper));
    }

    private Path tdeFile() throws IOException, SQLException {
        int rows = Math.toIntExact(workspace.scaled(Sales.ROWS));
        TdeColumn[] sales = new TdeColumn[DECLARATIONS.size()];
        Arrays.setAll(
                sales,
                column -> new TdeColumn(
                        name(Sales.SALE_COLUMNS, column),
                        DECLARATIONS.get(column),
                        rows,
                        row -> Sales.sale(row, rows, column)));
        TdeColumn[] products = new TdeColumn[Sales.PRODUCT_COLUMNS.size()];
        Arrays.setAll(
                products,
                column -> new TdeColumn(
                        name(Sales.PRODUCT_COLUMNS, column),
                        Sales.PRODUCT_COLUMNS.get(column).endsWith("text") ? "varchar(255,1)" : "short",
                        Sales.PRODUCTS,
                        row -> Sales.product(row).get(column)));
        return workspace.data("sales.tde", file -> {
            try (TdeWriter writer = new TdeWriter(file)) {
                writer.table("Extract", "sales", sales).table("Extract", "products", products);
            }
        });
    }

    private static String name(List<String> declarations, int column) {
        return declarations.get(column).split(" ", 2)[0];
    }
}
