/** From SQL text to a physical plan, with Calcite as parser, validator and optimiser. */
package org.legacyfmt.sql;
