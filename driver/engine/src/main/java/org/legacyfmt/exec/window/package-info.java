/** Window functions, computed from a sort that can spill, with only some whole partitions in memory at a time. */
package org.legacyfmt.exec.window;
