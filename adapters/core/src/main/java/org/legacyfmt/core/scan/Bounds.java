package org.legacyfmt.core.scan;

/** Boxed values at or beyond the least and the greatest of some values, NULLs aside. */
public record Bounds(Object min, Object max) {}
