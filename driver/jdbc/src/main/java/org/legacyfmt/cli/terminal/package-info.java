/** The standard streams, and what a terminal needs: harmless text, its width, and a line of progress. */
package org.legacyfmt.cli.terminal;
