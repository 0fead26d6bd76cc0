package org.legacyfmt.session;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.legacyfmt.core.calcite.FormatSchemaFactory;

/** The installed adapters. */
final class Formats {
    /** Found through our own class loader, as tools set the context class loader only now and then. */
    static final List<FormatSchemaFactory> ALL =
            ServiceLoader.load(FormatSchemaFactory.class, Formats.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .sorted(Comparator.comparing(FormatSchemaFactory::formatName))
                    .toList();

    private Formats() {}
}
