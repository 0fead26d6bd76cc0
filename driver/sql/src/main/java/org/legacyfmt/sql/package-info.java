/** From SQL text to a physical plan: {@code syntax} parses, {@code bind} resolves names, {@code lower} gives types and operators, and {@code optimise} makes the plan quick. */
package org.legacyfmt.sql;
