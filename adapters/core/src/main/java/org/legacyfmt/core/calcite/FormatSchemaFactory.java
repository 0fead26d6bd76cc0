package org.legacyfmt.core.calcite;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.Option;

/** A format. A Calcite model names the subclass, and the driver finds it by {@link java.util.ServiceLoader}. */
public abstract class FormatSchemaFactory implements SchemaFactory {
    /** The format's name, for people: {@code Tableau Hyper}. */
    public abstract String formatName();

    /** The connection options that this format reads. */
    public abstract List<Option> options();

    /**
     * Opens the databases at an existing, absolute path, telling the format by content and reading only catalogues.
     *
     * @return nothing if the path is not of this format
     * @throws FormatException if it is, but cannot be read
     */
    public abstract List<Database> open(Path path, OpenContext context);

    /** Says what a path is, when no format opens it and it is a known look-alike of this one. */
    public Optional<String> identifyLookAlike(Path path) {
        return Optional.empty();
    }

    @Override
    public final Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
        Map<String, String> options = new HashMap<>();
        operand.forEach((key, value) -> options.put(key, String.valueOf(value)));
        Path path = Path.of(options.getOrDefault("path", "")).toAbsolutePath();
        List<Database> databases = open(path, OpenContext.of(options));
        if (databases.isEmpty()) {
            throw FormatException.notADatabase(path, "it is not in the format " + formatName());
        }
        return databases.get(0).snapshot(Cancellation.NEVER);
    }
}
