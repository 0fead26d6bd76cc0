package org.legacyfmt.hyper;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.hyper.storage.ReadOptions;
import org.legacyfmt.hyper.storage.Signature;
import org.legacyfmt.hyper.storage.TableauPackage;
import org.legacyfmt.hyper.storage.TableauPackage.Member;

/** Opens a Hyper file, or each extract in a {@code .twbx}, {@code .tdsx} or {@code .tflx} package. */
public final class HyperSchemaFactory extends FormatSchemaFactory {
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
        ReadOptions options = new ReadOptions(
                context.get(GEOGRAPHY).equals("wkt"), context.get(COLLATION).equals("stored"));
        return switch (signature(path)) {
            case HYPER -> List.of(new HyperDatabase(FilePaths.stem(FilePaths.name(path)), path, options, context));
            case ZIP ->
                TableauPackage.members(path).stream()
                        .filter(member -> member.signature() == Signature.HYPER)
                        .<Database>map(member -> new PackagedDatabase(path, member.name(), options, context))
                        .toList();
            case TDE, OTHER -> List.of();
        };
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        return switch (signature(path)) {
            case TDE -> LookAlike.database("it is a Tableau Data Engine (.tde) extract, not a Hyper file");
            case ZIP -> identifyPackage(TableauPackage.members(path));
            case OTHER -> identifyByName(path);
            case HYPER -> Optional.empty();
        };
    }

    private static Optional<LookAlike> identifyPackage(List<Member> members) {
        return members.stream().anyMatch(member -> member.signature() == Signature.TDE)
                ? LookAlike.database("the package holds only Tableau Data Engine (.tde) extracts, and no Hyper extract")
                : LookAlike.other("it is a zip file or Tableau package that holds no Hyper extract");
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
