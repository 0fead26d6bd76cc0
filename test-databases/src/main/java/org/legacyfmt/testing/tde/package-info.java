/** Writes Tableau Data Engine files for tests and benchmarks. It shares no code with the reader. */
package org.legacyfmt.testing.tde;
