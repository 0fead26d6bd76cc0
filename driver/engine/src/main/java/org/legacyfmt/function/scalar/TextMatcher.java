package org.legacyfmt.function.scalar;

/** Tests the UTF-8 text from {@code data[start]} up to {@code data[end]}, on one thread. */
interface TextMatcher {
    boolean matches(byte[] data, int start, int end);
}
