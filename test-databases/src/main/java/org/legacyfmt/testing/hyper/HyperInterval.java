package org.legacyfmt.testing.hyper;

/** A value for an {@code interval} column. */
public record HyperInterval(int months, int days, long micros) {}
