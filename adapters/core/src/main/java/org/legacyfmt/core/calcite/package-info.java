/** The Calcite factory, schema and table that each format extends. The driver reads through these same classes. */
package org.legacyfmt.core.calcite;
