package org.legacyfmt.testing.packages;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;

/** The package of {@code test-databases/packages/roastery.twb}: two extracts, a CSV file and a live connection. */
public final class SamplePackage {
    public static final String SALES = "Data/Extracts/federated_0a1b2c.hyper";
    public static final String BEANS = "Data/TableauTemp/TEMP_0x9y8z.tmp";
    public static final String TARGETS = "Data/Plans/targets.csv";
    public static final String TARGETS_TEXT = "region,target\r\nNorth,100\r\n";

    private SamplePackage() {}

    public static String workbook() {
        try {
            return Files.readString(TestDatabases.path("packages/roastery.twb"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The package with this XML in place of its workbook. */
    public static PackageWriter with(String workbook) {
        return new PackageWriter()
                .add("roastery.twb", workbook)
                .add(SALES, sales())
                .add(BEANS, beans())
                .add(TARGETS, TARGETS_TEXT)
                .add("Image/logo.png", "an image")
                .add("TwbxExternalCache/TwbxResultsCacheV3/1/.bin", "a cached result");
    }

    public static Path write(Path file) {
        return with(workbook()).write(file);
    }

    public static byte[] sales() {
        return extract(writer -> {
            writer.table("Orders_65392DDA", "order_id int", "region text", "amt int")
                    .row(1, "N", 10)
                    .row(2, "S", 32);
            writer.table("people!csv_176006A3", "region text", "mgr text").row("N", "Ada");
        });
    }

    public static byte[] beans() {
        return extract(writer -> writer.table("Extract", "bean text").row("Bourbon"));
    }

    /** The bytes of a Hyper file whose tables are in the schema {@code Extract}. */
    public static byte[] extract(Consumer<HyperWriter> tables) {
        try {
            Path file = Files.createTempFile("extract", ".hyper");
            try {
                try (HyperWriter writer = new HyperWriter(file)) {
                    tables.accept(writer.schema("Extract"));
                }
                return Files.readAllBytes(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
