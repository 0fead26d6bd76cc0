/** The output formats, and files that appear only when they are complete. */
package org.legacyfmt.cli.output;
