/** Reads GDBM files, and the rows, indexes and catalogue that SQLite 1.0 keeps in them. */
package org.legacyfmt.sqlite1.storage;
