/** Finds what the folders of a q database hold: segments, partitions, tables, variables, and data that is none of these. */
package org.legacyfmt.q.layout;
