package org.legacyfmt.sql.bind;

import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A column that a name can mean.
 *
 * @param value makes the expression for it, at the place where it is named
 * @param origin the stored column that it shows unchanged; empty if it is computed
 */
record Field(String name, Function<SqlParserPos, SqlNode> value, List<String> origin, boolean hidden) {
    Field(String name, Function<SqlParserPos, SqlNode> value, List<String> origin) {
        this(name, value, origin, false);
    }

    /** Calcite's own name for a column of VALUES, which we give to every column. */
    static String positional(int index) {
        return SqlUtil.deriveAliasFromOrdinal(index);
    }

    Field named(String other) {
        return new Field(other, value, origin);
    }
}
