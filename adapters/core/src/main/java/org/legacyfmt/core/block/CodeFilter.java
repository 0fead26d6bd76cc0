package org.legacyfmt.core.block;

/** A filter that is tested on stored codes, without decoding them. It keeps every wanted row, and perhaps others. */
public sealed interface CodeFilter permits CodeFilter.Unconditional, CodeRange {
    CodeFilter ALL = Unconditional.TRUE;
    CodeFilter NONE = Unconditional.FALSE;

    /** The same answer for every row. */
    enum Unconditional implements CodeFilter {
        TRUE,
        FALSE
    }
}
