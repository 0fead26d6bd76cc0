package org.legacyfmt.hyper;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.hyper.storage.HyperFile;
import org.legacyfmt.hyper.storage.ReadOptions;

/** Opens a Hyper file. */
public final class HyperSchemaFactory extends FormatSchemaFactory implements MemberFormat {
    private static final Option GEOGRAPHY = Option.choice(
            "geography", List.of("wkt", "bytes"), "Hyper geographies as well-known text, or as the stored bytes");

    @Override
    public String formatName() {
        return "Tableau Hyper";
    }

    @Override
    public List<Option> options() {
        return List.of(GEOGRAPHY, Option.COLLATION);
    }

    @Override
    public List<Database> open(Path path, OpenContext context) {
        return Files.isRegularFile(path) && recognises(DataFile.head(path, HEAD_BYTES))
                ? List.of(openMember(path, Place.of(path), context))
                : List.of();
    }

    @Override
    public boolean recognises(byte[] head) {
        return HyperFile.hasSignature(head);
    }

    @Override
    public Database openMember(Path file, Place place, OpenContext context) {
        ReadOptions options = new ReadOptions(context.get(GEOGRAPHY).equals("wkt"), context.isCollated());
        return new HyperDatabase(file, place, options, context);
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        return LookAlike.byExtension(path, ".hyper", "a Hyper file");
    }
}
