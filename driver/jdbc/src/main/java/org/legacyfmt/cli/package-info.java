/** The command line: one class for each command, on a {@link org.legacyfmt.session.Session}. */
package org.legacyfmt.cli;
