/** The command line: one class for each command, on a {@link org.legacyfmt.catalog.Session}. */
package org.legacyfmt.cli;
