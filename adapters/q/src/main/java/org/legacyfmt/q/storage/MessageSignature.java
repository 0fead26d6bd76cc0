package org.legacyfmt.q.storage;

import java.util.List;

/**
 * What the rows of a log's message look like.
 *
 * @param function the name of the function that the message calls; empty if it holds the code itself
 * @param names one for each column, or none if the message has only values
 */
public record MessageSignature(String function, String table, List<String> names, List<QColumnType> types) {}
