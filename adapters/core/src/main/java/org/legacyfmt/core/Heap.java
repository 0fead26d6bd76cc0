package org.legacyfmt.core;

/** The JVM's heap, which every limit on memory is a share of. */
public final class Heap {

    public static final long SIZE = Runtime.getRuntime().maxMemory();

    private Heap() {}
}
