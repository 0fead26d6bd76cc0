/** Sorting: by radix in memory, by merging runs beyond it, and with a threshold for the first few rows. */
package org.legacyfmt.exec.sort;
