/** The Calcite adapter for Tableau Data Engine ({@code .tde}) extracts. */
package org.legacyfmt.tde;
