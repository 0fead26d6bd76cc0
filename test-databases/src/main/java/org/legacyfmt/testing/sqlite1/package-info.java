/** Writes SQLite 1.0 folders and GDBM files. It shares no code with the reader that it is used to test. */
package org.legacyfmt.testing.sqlite1;
