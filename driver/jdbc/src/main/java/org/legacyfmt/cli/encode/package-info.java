/** Turns batches into a file's bytes on several threads, whatever the format, and counts the values that change. */
package org.legacyfmt.cli.encode;
