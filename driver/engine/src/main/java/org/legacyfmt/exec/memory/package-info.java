/** The memory budget that a connection's operators and its cache share. */
package org.legacyfmt.exec.memory;
