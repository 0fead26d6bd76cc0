package org.legacyfmt.sql.syntax;

import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Calcite's Babel parser. */
final class Babel {
    private static final SqlParser.Config CONFIG = SqlParser.config()
            .withParserFactory(SqlBabelParserImpl.FACTORY)
            .withConformance(SqlConformanceEnum.BABEL)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withIdentifierMaxLength(StatementLimits.MAX_LENGTH);

    // Calcite's static initialisers refer to each other, so two threads that ran them at once could deadlock. Here they
    // run under this class's initialisation lock.
    static {
        try {
            parse("SELECT a + 1 FROM t WHERE b LIKE 'c'");
        } catch (SqlParseException e) {
            throw new IllegalStateException(e);
        }
    }

    private Babel() {}

    static SqlNode parse(String text) throws SqlParseException {
        return SqlParser.create(text, CONFIG).parseStmt();
    }
}
