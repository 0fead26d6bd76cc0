package org.legacyfmt.core.block;

/** A filter that is tested on stored codes, without decoding them. It keeps every wanted row, and perhaps others. */
public sealed interface CodeFilter permits CodeFilter.Constant, CodeRange {
    CodeFilter ALL = Constant.TRUE;
    CodeFilter NONE = Constant.FALSE;

    /** The same answer for every row. */
    enum Constant implements CodeFilter {
        TRUE,
        FALSE
    }
}
