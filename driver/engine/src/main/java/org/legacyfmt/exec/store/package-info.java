/** Where operators keep rows: in growing columns, or in spill files. */
package org.legacyfmt.exec.store;
