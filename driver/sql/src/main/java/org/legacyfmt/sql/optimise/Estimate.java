package org.legacyfmt.sql.optimise;

import java.util.Collections;
import java.util.List;
import org.legacyfmt.expression.Expression;

/**
 * A guess at the size of a result.
 *
 * @param domains for each column, how many values it draws from before any filter: at most the rows of its table, and
 *     of any table that it was joined with, as most joins follow a foreign key
 */
record Estimate(double rows, List<Double> domains) {
    Estimate {
        // The bounds keep products of many estimates finite and above zero.
        rows = Math.max(1, Math.min(rows, 1e30));
    }

    static Estimate ofTable(double rows, int width) {
        return new Estimate(rows, Collections.nCopies(width, Math.max(1, rows)));
    }

    Estimate withRows(double count) {
        return new Estimate(count, domains);
    }

    double domain(Expression expression) {
        return expression.columns().stream().mapToDouble(domains::get).max().orElse(1);
    }
}
