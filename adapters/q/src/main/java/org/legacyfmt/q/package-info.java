/** The Calcite adapter for q/kdb+ databases. */
package org.legacyfmt.q;
