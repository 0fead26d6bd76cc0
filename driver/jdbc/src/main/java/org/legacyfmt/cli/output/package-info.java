/** The output formats, the places where a command may write, and files that appear only when they are complete. */
package org.legacyfmt.cli.output;
