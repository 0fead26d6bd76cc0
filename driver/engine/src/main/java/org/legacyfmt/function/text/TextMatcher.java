package org.legacyfmt.function.text;

/** Tests the UTF-8 text from {@code data[start]} up to {@code data[end]}, on one thread. */
public interface TextMatcher {
    boolean matches(byte[] data, int start, int end);
}
