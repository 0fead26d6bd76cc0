/** Writes Tableau packages. */
package org.legacyfmt.testing.packages;
