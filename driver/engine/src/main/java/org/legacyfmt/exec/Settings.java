package org.legacyfmt.exec;

/**
 * How a connection runs its statements.
 *
 * @param threads for one statement
 * @param memoryLimit in bytes, for all the connection's statements and its cache together
 * @param optimised false turns off pruning, dictionary codes, the cache and parallelism, to test them against
 */
public record Settings(int threads, long memoryLimit, boolean optimised) {}
