package org.legacyfmt.tde.storage;

/**
 * How a file is read.
 *
 * @param collated whether text columns carry their stored collation
 * @param heapBudget the bytes that one table's string heaps may take as dictionaries; the others stay on disk
 */
public record TdeOptions(boolean collated, long heapBudget) {}
