/**
 * The binder, which takes Calcite's syntax tree to a plan, by PostgreSQL's rules for names.
 *
 * <p>A class whose name ends in {@code Binder} binds one part of the grammar. An expression becomes a {@code
 * BoundExpression}, with its type, its nullability and its position. {@code ExpressionPlanner} turns that into the
 * engine's expression once the clause's input is planned. What a sub-query takes from outside is its {@code Correlation}.
 */
package org.legacyfmt.sql.bind;
