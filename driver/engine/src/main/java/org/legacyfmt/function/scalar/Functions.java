package org.legacyfmt.function;

import java.time.Instant;
import java.util.List;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.scalar.Library;

/** The scalar functions, by their names in lower case. */
public final class Functions {
    /** The lists of functions that JDBC's metadata asks for. */
    public enum Category {
        NUMERIC,
        STRING,
        TIME_DATE,
        SYSTEM,
        OTHER
    }

    private static final Library LIBRARY = Library.standard();

    private Functions() {}

    public static boolean exists(String name) {
        return LIBRARY.contains(name);
    }

    /** Whether a call without arguments gives another value each time. */
    public static boolean isRandom(String name) {
        return LIBRARY.isRandom(name);
    }

    /** The function that {@code {fn name(...)}} calls. JDBC has its own meanings for a few, such as LOG. */
    public static String escaped(String name) {
        String own = "$fn_" + name;
        return exists(own) ? own : name;
    }

    /** The names that a user can call, sorted. Operators are not among them. */
    public static List<String> names(Category category) {
        return LIBRARY.names(category);
    }

    /** Resolves a call for the types of its arguments. If none of its forms fits, the error shows them all. */
    public static Expression call(String name, List<Expression> arguments, Instant statementStart) {
        return LIBRARY.call(name, arguments, statementStart);
    }
}
