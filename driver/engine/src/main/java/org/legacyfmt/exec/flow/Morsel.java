package org.legacyfmt.exec.flow;

/** A piece of an operator's result: one thread's work at a time. It holds nothing open until it is opened, once. */
public interface Morsel {
    /** A lane, from 0 and below {@link Scope#threads()}, reads one morsel at a time, so state can be kept for each. */
    Batches open(int lane);
}
