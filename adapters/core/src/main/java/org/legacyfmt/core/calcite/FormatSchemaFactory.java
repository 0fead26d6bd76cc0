package org.legacyfmt.core.calcite;

import com.google.common.base.Suppliers;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.apache.calcite.model.ModelHandler.ExtraOperand;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Option;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.io.TempFolder;

/** A format. A Calcite model names the subclass, and the driver finds it by {@link java.util.ServiceLoader}. */
public abstract class FormatSchemaFactory implements SchemaFactory {
    /** Found through our own class loader, as tools set the context class loader only now and then. */
    private static final Supplier<List<FormatSchemaFactory>> INSTALLED = Suppliers.memoize(
            () -> ServiceLoader.load(FormatSchemaFactory.class, FormatSchemaFactory.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .sorted(Comparator.comparing(FormatSchemaFactory::formatName))
                    .toList());

    /** The formats on the class path, by name. */
    public static List<FormatSchemaFactory> installed() {
        return INSTALLED.get();
    }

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

    /**
     * Opens a path as a container, for a format that is one. Its databases are those that {@link #open} gives.
     *
     * @throws FormatException if the path is of this format, but cannot be read
     */
    public Optional<Container> openContainer(Path path, OpenContext context) {
        return Optional.empty();
    }

    /** The views that this format's containers fill. */
    public List<MetadataView> views() {
        return List.of();
    }

    /** Says what a path is, when no format opens it and it is a known look-alike of this one. */
    public Optional<LookAlike> identifyLookAlike(Path path) {
        return Optional.empty();
    }

    /** Opens the operand {@code path}, which is relative to the model's folder. Other operands are options. */
    @Override
    public final Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
        Map<String, String> options = new HashMap<>();
        operand.forEach((key, value) -> options.put(key, String.valueOf(value)));
        String named = options.get(OpenContext.PATH);
        if (named == null) {
            throw new FormatException(Fault.BAD_OPTION, "Schema " + name + " needs the operand path");
        }
        Path path = Path.of(options.getOrDefault(ExtraOperand.BASE_DIRECTORY.camelName, ""))
                .resolve(named)
                .toAbsolutePath();
        if (!Files.exists(path)) {
            throw FormatException.unreadable(path, new NoSuchFileException(named));
        }
        Path temp = Path.of(options.getOrDefault("tempDirectory", System.getProperty("java.io.tmpdir")));
        OpenContext context = new OpenContext(options, new ModelCache(), new TempFolder(temp));
        Conversion conversion = Conversion.parse(context.get(Conversion.OPERAND));
        boolean showsHidden = context.get(ModelDatabase.HIDDEN_COLUMNS).equals("show");
        ModelDatabase.Lease lease = new ModelDatabase.Lease(context.tempFolder());
        return ModelSchema.of(openForModel(path, context).stream()
                .map(database -> new ModelDatabase(database, conversion, showsHidden, lease))
                .toList());
    }

    /** A model that names a member's format may name the container as its path. */
    private List<Database> openForModel(Path path, OpenContext context) {
        for (FormatSchemaFactory format : this instanceof MemberFormat ? installed() : List.of(this)) {
            Optional<Container> container = format.openContainer(path, context);
            if (container.isPresent()) {
                return ModelDatabase.membersOf(container.get());
            }
        }
        List<Database> databases = open(path, context);
        if (databases.isEmpty()) {
            throw FormatException.notADatabase(
                    path,
                    identifyLookAlike(path)
                            .map(LookAlike::description)
                            .orElse("it is not in the format " + formatName()));
        }
        return databases;
    }
}
