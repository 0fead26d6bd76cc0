/** Brings the rows of each partition together and in order, for windows and ordered aggregates, by a sample sort. */
package org.legacyfmt.exec.partition;
