package org.legacyfmt.hyper;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.hyper.storage.ReadOptions;
import org.legacyfmt.hyper.storage.Signature;

/** Opens a Hyper file. */
public final class HyperSchemaFactory extends FormatSchemaFactory implements MemberFormat {
    private static final Option GEOGRAPHY = Option.choice(
            "geography", List.of("wkt", "bytes"), "Hyper geographies as well-known text, or as the stored bytes");
    private static final Option COLLATION = Option.choice(
            "collation",
            List.of("stored", "binary"),
            "Compare Hyper text by each column's stored collation, or by code point");

    @Override
    public String formatName() {
        return "Tableau Hyper";
    }

    @Override
    public List<Option> options() {
        return List.of(GEOGRAPHY, COLLATION);
    }

    @Override
    public List<Database> open(Path path, OpenContext context) {
        return signature(path) == Signature.HYPER ? List.of(openMember(path, Place.of(path), context)) : List.of();
    }

    @Override
    public boolean recognises(byte[] head) {
        return Signature.of(head) == Signature.HYPER;
    }

    @Override
    public Database openMember(Path file, Place place, OpenContext context) {
        ReadOptions options = new ReadOptions(
                context.get(GEOGRAPHY).equals("wkt"), context.get(COLLATION).equals("stored"));
        return new HyperDatabase(file, place, options, context);
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        return switch (signature(path)) {
            case TDE -> LookAlike.database("it is a Tableau Data Engine (.tde) extract, not a Hyper file");
            case OTHER -> identifyByName(path);
            case HYPER -> Optional.empty();
        };
    }

    /** A failed copy or download leaves only the name to go by. */
    private static Optional<LookAlike> identifyByName(Path path) {
        if (!Files.isRegularFile(path) || !FilePaths.name(path).endsWith(".hyper")) {
            return Optional.empty();
        }
        return LookAlike.database(
                FileStamp.of(path).size() == 0
                        ? "it is an empty file"
                        : "it is named like a Hyper file, but does not start as one");
    }

    private static Signature signature(Path path) {
        return Files.isRegularFile(path) ? Signature.of(DataFile.head(path, Signature.HEAD_BYTES)) : Signature.OTHER;
    }
}
