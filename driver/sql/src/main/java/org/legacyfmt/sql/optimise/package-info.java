/**
 * Rewrites a plan into one that gives the same rows with less work. {@link org.legacyfmt.sql.optimise.Optimiser} lists
 * the passes. Each keeps the columns of the plan that it is given, and none reads data or depends on what is cached, so
 * a query over the same files always gets the same plan.
 *
 * <h2>Conditions that can fail</h2>
 *
 * People write {@code kind = 'number' AND CAST(text AS INTEGER) > 0} and expect the first condition to protect the
 * second. So a list of conjuncts is in order of evaluation, and one that can fail never moves to where it would see
 * more rows. A {@link org.legacyfmt.sql.optimise.Precheck} goes ahead in its place. The one exception is a join key,
 * which is protected by the conditions on its own side of the join, but not by the join with a third table.
 */
package org.legacyfmt.sql.optimise;
