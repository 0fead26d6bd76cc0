package org.legacyfmt.tde;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.tde.storage.TdeFile;
import org.legacyfmt.tde.storage.TdeOptions;

/** Opens a Tableau Data Engine ({@code .tde}) extract, the format that Tableau wrote until version 10.4. */
public final class TdeSchemaFactory extends FormatSchemaFactory implements MemberFormat {
    @Override
    public String formatName() {
        return "Tableau Data Engine";
    }

    @Override
    public List<Option> options() {
        return List.of(Option.COLLATION);
    }

    @Override
    public List<Database> open(Path path, OpenContext context) {
        return Files.isRegularFile(path) && recognises(DataFile.head(path, TdeFile.SIGNATURE_BYTES))
                ? List.of(openMember(path, Place.of(path), context))
                : List.of();
    }

    @Override
    public boolean recognises(byte[] head) {
        return TdeFile.hasSignature(head);
    }

    @Override
    public Database openMember(Path copy, Place place, OpenContext context) {
        TdeOptions options = new TdeOptions(context.isCollated(), BlockLimits.dictionaryBudget());
        return new TdeDatabase(copy, place, options, context.cache());
    }

    @Override
    public Optional<LookAlike> identifyLookAlike(Path path) {
        return LookAlike.byExtension(path, ".tde", "a Tableau Data Engine extract");
    }
}
