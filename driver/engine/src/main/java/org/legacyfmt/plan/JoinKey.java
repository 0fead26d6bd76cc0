package org.legacyfmt.plan;

/** A column of each input that must be equal. NULL matches NULL only if {@code nullsMatch}. */
public record JoinKey(int left, int right, boolean nullsMatch) {}
