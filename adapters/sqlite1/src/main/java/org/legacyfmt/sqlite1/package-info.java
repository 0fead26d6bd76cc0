/** The Calcite adapter for SQLite 1.0 folders and lone GDBM files. */
package org.legacyfmt.sqlite1;
