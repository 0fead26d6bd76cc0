/**
 * The {@code export} command's work. {@link org.legacyfmt.cli.export.Export} compares each table's sources with the
 * folder's manifest, writes the files that are missing or out of date, and journals each one, so that any run can be
 * killed and the next one carries on.
 */
package org.legacyfmt.cli.export;
