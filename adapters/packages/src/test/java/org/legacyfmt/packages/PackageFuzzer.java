package org.legacyfmt.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.packages.workbook.Captions;
import org.legacyfmt.testing.packages.PackageWriter;
import org.legacyfmt.testing.packages.SamplePackage;
import org.legacyfmt.testing.scan.Scans;

/** A zip, or else the XML or JSON of a definition, which is then zipped so that its checksum holds. */
public final class PackageFuzzer {
    private static final PackageSchemaFactory FACTORY = new PackageSchemaFactory();

    private PackageFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        int first = input.length == 0 ? 0 : input[0];
        byte[] zip = first == 'P'
                ? input
                : new PackageWriter()
                        .add(first == '{' ? "flow" : "a.twb", input)
                        .bytes();
        Path file = Files.write(Files.createTempFile("fuzz", ".twbx"), zip);
        try {
            if (FACTORY.openContainer(file, Scans.context(Map.of())).orElse(null) instanceof TableauPackage opened) {
                FACTORY.views().forEach(opened::rows);
                for (PackageContents.Link link :
                        new PackageFile(file, List.of()).contents().links()) {
                    Captions captions = link.source().captions(link.connection());
                    captions.table("Extract", "Extract", true);
                    captions.comment("Extract", "Extract", "amt");
                }
                for (EmbeddedFile other : opened.otherFiles()) {
                    other.copyTo(OutputStream.nullOutputStream(), Cancellation.NEVER);
                }
            }
        } catch (FormatException refusal) {
            // Refusing is right. Only other failures are findings.
        } finally {
            Files.delete(file);
        }
    }

    public static void writeSeeds(Path folder) throws IOException {
        Files.write(folder.resolve("workbook"), SamplePackage.workbook().getBytes(UTF_8));
        Files.writeString(folder.resolve("flow"), """
                {"nodes": {"n": {"name": "a", "connectionId": "c"}},
                 "connections": {"c": {"isPackaged": true, "connectionAttributes": {"filename": "a.csv"}}}}""");
        for (int method : List.of(PackageWriter.STORED, PackageWriter.DEFLATE, PackageWriter.DEFLATE64)) {
            new PackageWriter()
                    .method(method)
                    .add("a.tds", "<datasource/>")
                    .add(SamplePackage.TARGETS, SamplePackage.TARGETS_TEXT)
                    .write(folder.resolve("zip" + method));
        }
    }
}
