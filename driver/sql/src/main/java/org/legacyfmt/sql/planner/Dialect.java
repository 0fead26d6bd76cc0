package org.legacyfmt.sql.planner;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import org.legacyfmt.function.registry.ScalarFunction;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.sql.aggregate.Aggregates;
import org.legacyfmt.sql.aggregate.Windows;
import org.legacyfmt.sql.bind.SessionFunctions;
import org.legacyfmt.sql.syntax.Keywords;

/** The words and functions of our SQL, as JDBC's metadata lists them. */
public final class Dialect {
    /** The kinds of function. */
    public enum Category {
        NUMERIC,
        STRING,
        TIME_DATE,
        SYSTEM,
        OTHER,
        AGGREGATE,
        WINDOW
    }

    private Dialect() {}

    /** The words that need quotes to be names. */
    public static List<String> reservedWords() {
        return Keywords.RESERVED.asList();
    }

    /** Sorted, and in lower case. */
    public static List<String> functionNames(Category category) {
        return switch (category) {
            case AGGREGATE -> ImmutableList.sortedCopyOf(Aggregates.names());
            case WINDOW -> ImmutableList.sortedCopyOf(Windows.names());
            case SYSTEM ->
                ImmutableList.sortedCopyOf(
                        Iterables.concat(Functions.names(ScalarFunction.Category.SYSTEM), SessionFunctions.names()));
            default -> Functions.names(ScalarFunction.Category.valueOf(category.name()));
        };
    }
}
