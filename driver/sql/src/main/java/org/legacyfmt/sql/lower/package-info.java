/** Turns Calcite's untyped relational tree into a typed plan, with sub-queries made into joins where they can be. */
package org.legacyfmt.sql.lower;
