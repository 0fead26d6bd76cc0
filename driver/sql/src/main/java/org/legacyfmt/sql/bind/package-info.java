/**
 * Takes a parsed statement to Calcite's relational tree.
 *
 * <p>Calcite is told as little as it needs. Every column has the type ANY, and every literal and function is an opaque
 * operator with a {@link org.legacyfmt.sql.bind.Meaning}, so Calcite can neither fold, coerce nor round a value. Names
 * are resolved here by PostgreSQL's rules, and reach Calcite as unique aliases and column positions. A sub-query is
 * closed: what it needs from outside becomes an argument of the call that holds it.
 */
package org.legacyfmt.sql.bind;
