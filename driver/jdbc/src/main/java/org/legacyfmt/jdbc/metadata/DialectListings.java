package org.legacyfmt.jdbc.metadata;

import com.google.common.base.Strings;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.function.registry.Overloads;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.jdbc.type.JdbcType;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.planner.Dialect;

/** The metadata results that list SQL's own types and functions. */
final class DialectListings {
    private DialectListings() {}

    /** Among types with one code, JDBC wants the closest first, which is the order of {@link Kind}. */
    static Rows types() {
        Listing listing = new Listing(Layouts.TYPES);
        for (Kind kind : Kind.values()) {
            JdbcType type = JdbcType.widest(kind);
            String prefix = literalPrefix(kind);
            listing.add(List.of(type.name()))
                    .set("DATA_TYPE", type.code())
                    .set("PRECISION", type.precision())
                    .set("LITERAL_PREFIX", prefix)
                    .set("LITERAL_SUFFIX", prefix == null ? null : "'")
                    .set("CREATE_PARAMS", parameters(kind))
                    .set("NULLABLE", DatabaseMetaData.typeNullable)
                    .set("CASE_SENSITIVE", type.isCaseSensitive())
                    .set("SEARCHABLE", kind.isText() ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic)
                    .set("UNSIGNED_ATTRIBUTE", false)
                    .set("FIXED_PREC_SCALE", false)
                    .set("AUTO_INCREMENT", false)
                    .set("MINIMUM_SCALE", 0)
                    .set("MAXIMUM_SCALE", type.scale())
                    .set("NUM_PREC_RADIX", kind.isNumber() ? 10 : null);
        }
        return listing.orderedBy("DATA_TYPE");
    }

    /** Built-in functions lie in no catalog and no schema. */
    static Rows functions(@Nullable String catalog, NamePattern schema, NamePattern function) {
        Listing listing = new Listing(Layouts.FUNCTIONS);
        if ((catalog == null || catalog.isEmpty())
                && !schema.select(List.of(""), name -> name).isEmpty()) {
            List<String> names = Arrays.stream(Dialect.Category.values())
                    .flatMap(category -> Dialect.functionNames(category).stream())
                    .distinct()
                    .toList();
            for (String name : function.select(names, spelling -> spelling)) {
                listing.add(List.of())
                        .set("FUNCTION_NAME", name)
                        .set("REMARKS", signatures(name))
                        .set(
                                "FUNCTION_TYPE",
                                Functions.returnsSet(name)
                                        ? DatabaseMetaData.functionReturnsTable
                                        : DatabaseMetaData.functionNoTable)
                        .set("SPECIFIC_NAME", name);
            }
        }
        return listing.orderedBy("FUNCTION_NAME");
    }

    /** The overloads of a scalar function, as in {@code left(text, integer)}; null for any other. */
    private static @Nullable String signatures(String name) {
        return Strings.emptyToNull(new Overloads(name, Functions.descriptors(name)).toString());
    }

    private static @Nullable String literalPrefix(Kind kind) {
        return switch (kind) {
            case CHAR, VARCHAR, JSON, GEOGRAPHY, UUID, TIMESTAMP_TZ, DURATION, INTERVAL -> "'";
            case VARBINARY -> "X'";
            case DATE, TIME, TIMESTAMP -> kind + " '";
            default -> null;
        };
    }

    private static @Nullable String parameters(Kind kind) {
        return switch (kind) {
            case DECIMAL -> "precision,scale";
            case CHAR, VARCHAR -> "length";
            case TIME, TIMESTAMP, TIMESTAMP_TZ, DURATION -> "precision";
            default -> null;
        };
    }
}
