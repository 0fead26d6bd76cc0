package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.function.Function;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.sql.Namespace;
import org.legacyfmt.sql.Product;

/** The functions that describe the connection. */
public final class SessionFunctions {
    private static final ImmutableMap<String, Function<Namespace, String>> VALUES = ImmutableMap.of(
            "current_catalog", Namespace::currentCatalog,
            "current_database", Namespace::currentCatalog,
            "database", Namespace::currentCatalog,
            "current_schema", Namespace::currentSchema,
            "version", namespace -> Product.NAME + " " + Product.VERSION);

    private SessionFunctions() {}

    public static ImmutableSet<String> names() {
        return VALUES.keySet();
    }

    static Constant value(String name, Namespace namespace) {
        return Constant.of(requireNonNull(VALUES.get(name)).apply(namespace));
    }
}
