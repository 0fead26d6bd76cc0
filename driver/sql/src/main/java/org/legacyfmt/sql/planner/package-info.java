/** Takes a statement from its text to an optimised plan: {@code syntax} parses, {@code bind} resolves names and types, and {@code optimise} makes the plan quick. */
package org.legacyfmt.sql.planner;
